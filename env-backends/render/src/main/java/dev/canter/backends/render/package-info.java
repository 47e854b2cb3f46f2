/** Draws scenes of solids and overlays on the CPU, with no display and no fonts. */
package dev.canter.backends.render;
