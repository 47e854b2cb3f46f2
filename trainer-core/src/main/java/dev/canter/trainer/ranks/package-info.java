/** Connects the processes of a run, and makes them start together or not at all. */
package dev.canter.trainer.ranks;
