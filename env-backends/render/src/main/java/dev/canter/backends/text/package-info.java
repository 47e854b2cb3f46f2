/** Draws text on frames, for labels and captions. */
package dev.canter.backends.text;
