/** The probability distribution of actions, computed from the outputs of an action head. */
package dev.canter.policy.distribution;
