/**
 * Runs a {@link dev.canter.policy.spec.NetworkSpec} on the CPU. {@link NetworkPolicy} holds the weights, and each
 * thread runs them through {@link Tower}s of its own.
 */
package dev.canter.policy.network;
