/** What learning works with: stored experience, and the interfaces of storage and updater. */
package dev.canter.policy.learning;
