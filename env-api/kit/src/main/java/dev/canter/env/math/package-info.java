/** Arithmetic for the built-in simulators that gives the same bits in every run. */
package dev.canter.env.math;
