/**
 * Physics simulators. A {@link dev.canter.env.sim.SimEngine} steps single rows, a {@link dev.canter.env.sim.SimBackend}
 * runs many, and a {@link dev.canter.env.sim.SimEnv} is a task on a backend. Arrays are flat and row-major, units are
 * SI, and quaternions are w, x, y, z.
 */
package dev.canter.env.sim;
