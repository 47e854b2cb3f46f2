/** The PPO update that all trainers share. */
package dev.canter.policy.ppo;
