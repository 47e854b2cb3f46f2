/** A task on any model, assembled from the terms that its settings name. */
package dev.canter.backends.robot;
