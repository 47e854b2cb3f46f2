/**
 * Physics simulators, and the environment that sits on one. Arrays are flat and row-major, units are SI, and
 * quaternions are w, x, y, z.
 */
package dev.canter.env.sim;
