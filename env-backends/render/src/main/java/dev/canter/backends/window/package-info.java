/** Shows playback in a Swing window. */
package dev.canter.backends.window;
