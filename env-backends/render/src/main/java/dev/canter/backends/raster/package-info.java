/** Finds which triangle is nearest at each pixel, and how near it is. The caller shades each pixel afterwards. */
package dev.canter.backends.raster;
