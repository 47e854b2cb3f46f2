/** Reads glTF and GLB scenes. Every size that a file states is checked, and no web address in one is opened. */
package dev.canter.backends.nav.gltf;
