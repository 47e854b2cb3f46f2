/** Ends a run whose simulator hangs in this process, or calls {@code System.exit}. */
package dev.canter.trainer.watch;
