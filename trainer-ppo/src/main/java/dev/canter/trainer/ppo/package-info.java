/** The lock-step trainer, which takes the same number of steps in every environment for each PPO update. */
package dev.canter.trainer.ppo;
