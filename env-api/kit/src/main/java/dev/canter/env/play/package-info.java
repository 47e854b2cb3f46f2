/** Shows an environment as single frames, in a window or as a video, without affecting the simulation. */
package dev.canter.env.play;
