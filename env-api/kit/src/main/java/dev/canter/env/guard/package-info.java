/** Records what leads up to a non-finite value, and plays it back. */
package dev.canter.env.guard;
