/** What CUDA and OpenCL have in common: buffers, commands and queues. The packages above this one know neither API. */
package dev.canter.gpu.runtime;
