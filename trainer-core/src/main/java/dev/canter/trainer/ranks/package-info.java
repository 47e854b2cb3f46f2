/**
 * The ranks of a run. Rank 0 leads: it decides what comes next and writes all files. The others follow its orders, and
 * reply with what they did.
 */
package dev.canter.trainer.ranks;
