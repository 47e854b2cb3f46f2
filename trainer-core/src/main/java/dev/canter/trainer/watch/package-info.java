/**
 * Detects a simulator in this process that hangs or calls {@code System.exit}, and turns that into an exception, so
 * that the run can save its state and end with a message.
 */
package dev.canter.trainer.watch;
