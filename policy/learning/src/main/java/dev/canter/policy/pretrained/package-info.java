/** Starts a policy from weights that were learned before, by Canter or by habitat-baselines. */
package dev.canter.policy.pretrained;
