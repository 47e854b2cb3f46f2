/** Runs Canter's kernels on CUDA 12 or 13 under Linux, with cuBLAS and cuDNN 9 for the products of learning. */
package dev.canter.gpu.cuda;
