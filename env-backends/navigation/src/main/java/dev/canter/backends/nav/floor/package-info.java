/** Finds where the agent can stand in a mesh, moves it there with collisions, and computes geodesic distances. */
package dev.canter.backends.nav.floor;
