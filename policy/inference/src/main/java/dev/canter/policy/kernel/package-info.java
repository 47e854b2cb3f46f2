/** The arithmetic of networks, on the Vector API and in plain Java. */
package dev.canter.policy.kernel;
