/** The navigation environment: its settings, motion, senses and scores. */
package dev.canter.backends.nav.task;
