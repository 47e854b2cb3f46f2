/**
 * What a run reports: a {@link dev.canter.reporting.Report} of each update, which goes to every
 * {@link dev.canter.reporting.ReportWriter}, and a live {@link dev.canter.reporting.RunStatus}.
 */
package dev.canter.reporting;
