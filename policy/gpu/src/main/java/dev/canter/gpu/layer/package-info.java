/** The built-in layers as launches of kernels. A layer declares its buffers once, and then lists commands. */
package dev.canter.gpu.layer;
