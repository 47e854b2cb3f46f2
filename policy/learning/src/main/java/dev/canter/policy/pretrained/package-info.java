/**
 * Starts a policy from weights that Canter or habitat-baselines trained. The entry point is {@link PretrainedWeights}.
 */
package dev.canter.policy.pretrained;
