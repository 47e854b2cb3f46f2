/** The classic control tasks, with Gymnasium's dynamics, rewards, initial states and time limits. */
package dev.canter.backends.classic;
