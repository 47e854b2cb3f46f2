/**
 * Explains non-finite values. {@link dev.canter.env.guard.NanGuard} writes the steps that led up to one to a file,
 * {@link dev.canter.env.guard.NanDump} reads it, and {@link dev.canter.env.guard.Replay} repeats the steps.
 */
package dev.canter.env.guard;
