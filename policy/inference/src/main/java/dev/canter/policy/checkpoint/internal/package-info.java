/** How the ranks of a run send checkpoints to each other. */
package dev.canter.policy.checkpoint.internal;
