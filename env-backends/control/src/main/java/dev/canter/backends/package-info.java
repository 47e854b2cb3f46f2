/** What the factories of the built-in environments share. */
package dev.canter.backends;
