/** The results of an evaluation. */
package dev.canter.trainer.eval;
