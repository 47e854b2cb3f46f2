/**
 * The terms from which {@code env.id=robot} assembles a task. A term is a record of settings that implements one of the
 * {@code *Term} interfaces. Its {@code build} method is called once for each shard. What that returns is called for
 * each row in each step, and should not allocate.
 */
package dev.canter.env.robot;
