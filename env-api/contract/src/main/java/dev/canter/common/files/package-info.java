/** How Canter writes files. {@link dev.canter.common.files.OutputFiles} states the rules. */
package dev.canter.common.files;
