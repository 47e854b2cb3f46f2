/** A trainer tells a reporter what happens, and a worker thread writes it down. */
package dev.canter.reporting.worker;
