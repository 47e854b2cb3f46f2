/** The built-in terms of the robot task. */
package dev.canter.backends.robot.terms;
