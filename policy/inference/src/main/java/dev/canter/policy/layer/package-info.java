/** Layers as data, the code that runs them, and their parameters. */
package dev.canter.policy.layer;
