/** The compute backends behind {@code device = cuda} and {@code device = opencl}. */
package dev.canter.gpu;
