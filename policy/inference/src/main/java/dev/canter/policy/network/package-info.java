/** Runs a described network on the CPU. */
package dev.canter.policy.network;
