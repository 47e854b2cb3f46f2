/** A whole network on a device: how it reads its inputs, and its towers with their memories and heads. */
package dev.canter.gpu.network;
