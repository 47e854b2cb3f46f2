/** The agent manager, through which a trainer reaches the policy, the storage and the updater. */
package dev.canter.policy.agent;
