/** Layers for images, and the encoders made of them. */
package dev.canter.policy.vision;
