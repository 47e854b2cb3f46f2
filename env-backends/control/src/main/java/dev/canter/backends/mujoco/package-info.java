/** MuJoCo as a physics engine. {@link dev.canter.backends.mujoco.Mujoco} is the way in. */
package dev.canter.backends.mujoco;
