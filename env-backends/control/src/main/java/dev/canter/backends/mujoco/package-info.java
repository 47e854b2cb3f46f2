/** MuJoCo as a physics engine. Start with {@link dev.canter.backends.mujoco.Mujoco}, which creates the engines. */
package dev.canter.backends.mujoco;
