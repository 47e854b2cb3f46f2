/**
 * The built-in terms of the robot task. Each is a record whose components are its settings. Settings choose a term by
 * its record's name in snake case, so these names must not change. A constructor only validates the settings.
 */
package dev.canter.backends.robot.terms;
