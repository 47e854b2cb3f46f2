/**
 * Computes and applies the gradient of a minibatch. An updater states its losses and picks the minibatches; a
 * {@link dev.canter.policy.compute.ComputeBackend} does the arithmetic on its device. The CPU backend is built in.
 */
package dev.canter.policy.compute;
