/** The settings of the network and of the PPO update. */
package dev.canter.policy.config;
