/** Stored experience, the computation of returns, and the interfaces of a storage and an updater. */
package dev.canter.policy.learning;
