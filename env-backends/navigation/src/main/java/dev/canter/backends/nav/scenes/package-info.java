/** Loaded scenes, which the environments of a process share, and the starts and goals of episodes in them. */
package dev.canter.backends.nav.scenes;
