/** Checkpoints: named tensors and text, stored as safetensors files. */
package dev.canter.policy.checkpoint;
