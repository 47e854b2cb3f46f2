/** Checks that an environment behaves as trainers expect. Start at {@link dev.canter.env.conformance.Conformance}. */
package dev.canter.env.conformance;
