/** The PPO update on a device. */
package dev.canter.gpu.learning;
