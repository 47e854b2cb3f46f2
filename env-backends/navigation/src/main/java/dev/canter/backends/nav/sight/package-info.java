/** An agent's cameras. They are built for many small pictures of large meshes, and allocate nothing. */
package dev.canter.backends.nav.sight;
