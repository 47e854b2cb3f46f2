/** The agent manager: a trainer's only door to policy, storage and updater. */
package dev.canter.policy.agent;
