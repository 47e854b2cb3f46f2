/** Running means and variances, with which observations and rewards are normalised. */
package dev.canter.policy.stats;
