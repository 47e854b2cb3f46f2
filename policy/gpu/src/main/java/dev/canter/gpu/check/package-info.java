/** Compares a device with the CPU: at the start of every run, and part by part for {@code canter doctor}. */
package dev.canter.gpu.check;
