/**
 * MuJoCo's C interface. Offsets are those of the headers of 3.12.0 on 64-bit machines; they change with every release.
 */
package dev.canter.backends.mujoco.binding;
