/**
 * Evaluates and plays back policies. Episodes are numbered, and an episode's result depends only on the policy, the
 * seed and its number, so a score does not depend on how many rows, threads or processes play it.
 */
package dev.canter.trainer.scoring;
