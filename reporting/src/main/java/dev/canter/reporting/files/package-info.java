/** The files of a run folder, and the formats that several writers share. */
package dev.canter.reporting.files;
