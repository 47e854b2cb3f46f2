/**
 * The terms from which {@code env.id=robot} assembles a task. A term is a record of settings that implements one of
 * these interfaces. It is built once for each shard, and what it builds is called row by row and should not allocate.
 */
package dev.canter.env.robot;
