/** Sets of episodes, from Habitat's files or generated, and the order in which rows play them. */
package dev.canter.backends.nav.episodes;
