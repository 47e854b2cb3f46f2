/** Runs GRUs and LSTMs, forward and backward through batches of sequences of unequal length. */
package dev.canter.policy.memory;
