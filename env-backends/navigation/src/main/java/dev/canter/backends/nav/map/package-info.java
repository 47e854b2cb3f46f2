/** The top-down map of an episode, in Habitat's colours. */
package dev.canter.backends.nav.map;
