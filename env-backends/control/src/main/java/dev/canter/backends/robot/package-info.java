/**
 * The environment {@code robot}: a task on any model, assembled from the terms that its settings name. As in Isaac Lab,
 * one manager runs all terms of one kind, and {@link dev.canter.backends.robot.RobotEnv} calls the managers in order.
 */
package dev.canter.backends.robot;
