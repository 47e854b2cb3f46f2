/** Running statistics. */
package dev.canter.policy.stats;
