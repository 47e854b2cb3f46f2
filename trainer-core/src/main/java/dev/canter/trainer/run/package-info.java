/** The parts of a run around its loop: planning, progress, the checkpoint files, stopping and advice. */
package dev.canter.trainer.run;
