/** Observation and action spaces, and the flat arrays that hold a batch of observations or actions. */
package dev.canter.env.space;
