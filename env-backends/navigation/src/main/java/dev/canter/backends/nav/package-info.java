/** PointNav and ObjectNav, in Habitat's scenes and in generated houses. */
package dev.canter.backends.nav;
