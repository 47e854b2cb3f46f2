/** Shows an environment: as single frames, in a window, or as a video. None of it affects the simulation. */
package dev.canter.env.play;
