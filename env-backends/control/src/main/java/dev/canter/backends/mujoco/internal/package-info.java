/** The parts of the MuJoCo backend that the built-in tasks use, and that are not API. */
package dev.canter.backends.mujoco.internal;
