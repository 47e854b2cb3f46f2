/** Action distributions over the outputs of an action head. */
package dev.canter.policy.distribution;
