/** The navigation environment: its settings, motion, sensors and rewards. */
package dev.canter.backends.nav.task;
