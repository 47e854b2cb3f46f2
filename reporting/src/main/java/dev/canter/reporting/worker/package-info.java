/** The reporter, which keeps the statistics of a run, and the worker thread that writes them out. */
package dev.canter.reporting.worker;
