/**
 * What a run reports: a {@link dev.canter.reporting.Report} of each update for a
 * {@link dev.canter.reporting.ReportWriter}, and its live {@link dev.canter.reporting.RunStatus}.
 */
package dev.canter.reporting;
