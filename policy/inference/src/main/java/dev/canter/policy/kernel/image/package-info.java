/**
 * The kernels that the image layers need besides matrix products. A batch of images is a matrix with one row for each
 * pixel, ordered by image, line and column, and one column for each channel.
 */
package dev.canter.policy.kernel.image;
