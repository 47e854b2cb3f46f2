/** The one way in which Canter writes files. {@link dev.canter.common.files.OutputFiles} states the rule. */
package dev.canter.common.files;
