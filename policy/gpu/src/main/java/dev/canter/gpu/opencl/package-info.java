/** Runs Canter's kernels on OpenCL 1.2 or later, through the system's ICD loader. */
package dev.canter.gpu.opencl;
