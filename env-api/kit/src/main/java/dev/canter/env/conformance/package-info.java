/**
 * Holds an environment to the contract that trainers rely on. {@link dev.canter.env.conformance.Conformance} is the
 * entry point.
 */
package dev.canter.env.conformance;
