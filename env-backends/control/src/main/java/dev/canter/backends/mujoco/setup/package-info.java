/** Fetches MuJoCo and Gymnasium's models. */
package dev.canter.backends.mujoco.setup;
