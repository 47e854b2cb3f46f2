/** The built-in policies, which describe a network for an environment. */
package dev.canter.policy.factory;
