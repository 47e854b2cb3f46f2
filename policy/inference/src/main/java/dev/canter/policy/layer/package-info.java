/**
 * Layers and their parameters. A {@link LayerSpec} describes a layer as data, and creates the {@link Layer} that runs
 * it.
 */
package dev.canter.policy.layer;
