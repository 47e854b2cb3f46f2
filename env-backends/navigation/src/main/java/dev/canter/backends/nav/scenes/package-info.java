/** Scenes with their floors, loaded once in a process, and the goals in them. */
package dev.canter.backends.nav.scenes;
