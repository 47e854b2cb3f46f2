/** Triangle meshes, in metres with +y up. */
package dev.canter.backends.nav.mesh;
