/**
 * The description of a network, as data. One description drives training, loading and export, and is stored in every
 * checkpoint.
 */
package dev.canter.policy.spec;
