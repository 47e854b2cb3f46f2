/**
 * The built-in values of {@code policy.name}. Each turns the {@code policy.*} settings into the description of a
 * network.
 */
package dev.canter.policy.factory;
