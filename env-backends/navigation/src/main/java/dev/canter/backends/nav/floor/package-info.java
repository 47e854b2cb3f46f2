/** Where an upright cylinder can stand in a mesh, how it moves there, and how far it has to walk. */
package dev.canter.backends.nav.floor;
