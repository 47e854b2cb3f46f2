/** Renders the agent's depth and colour sensors: many small images of large meshes, with no allocation. */
package dev.canter.backends.nav.camera;
