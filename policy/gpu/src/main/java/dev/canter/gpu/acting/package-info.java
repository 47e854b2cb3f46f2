/** The policy on a device, its actors, and the rollout that they leave there for the learner. */
package dev.canter.gpu.acting;
