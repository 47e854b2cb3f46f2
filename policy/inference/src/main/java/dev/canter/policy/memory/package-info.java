/** Recurrent cores, forward and backward through sequences of unequal length. */
package dev.canter.policy.memory;
