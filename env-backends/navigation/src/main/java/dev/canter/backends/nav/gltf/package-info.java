/** Reads glTF and GLB scenes. No size that a file states is trusted, and no address in one is opened. */
package dev.canter.backends.nav.gltf;
