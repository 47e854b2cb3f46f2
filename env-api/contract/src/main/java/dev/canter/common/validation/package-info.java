/** Checks settings and other input, and reports all that is wrong at once. */
package dev.canter.common.validation;
