/** Variable Experience Rollout (VER): a PPO trainer in which no environment waits for another. */
package dev.canter.trainer.ver;
