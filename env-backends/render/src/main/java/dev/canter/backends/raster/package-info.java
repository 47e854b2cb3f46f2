/**
 * Finds which triangle is nearest at each pixel, and how near. It knows nothing of light or colour: a caller shades
 * each pixel once, afterwards. Buffers are kept from one picture to the next.
 */
package dev.canter.backends.raster;
