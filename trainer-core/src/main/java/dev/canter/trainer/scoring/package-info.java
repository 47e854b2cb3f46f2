/** Plays policies in numbered episodes: one checkpoint, or a folder that training is writing to. */
package dev.canter.trainer.scoring;
