/** Keeps the process on chosen CPUs. */
package dev.canter.common.cpu;
