/**
 * The two ways to connect a simulator: {@link dev.canter.env.Env} for one instance, and
 * {@link dev.canter.env.VectorEnv} for many in flat arrays. Trainers see only the second, built by an
 * {@link dev.canter.env.EnvFactory}.
 */
package dev.canter.env;
