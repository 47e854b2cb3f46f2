/** The classic control tasks, with Gymnasium's dynamics, rewards, starts and time limits. */
package dev.canter.backends.classic;
