/**
 * The PPO update, which the lock-step trainer and VER share. Start reading at {@link dev.canter.policy.ppo.PpoUpdater}.
 */
package dev.canter.policy.ppo;
