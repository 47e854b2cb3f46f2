/** Makes furnished houses from a seed. Scores are compared across releases, so a seed's house must never change. */
package dev.canter.backends.nav.house;
