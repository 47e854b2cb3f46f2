/** Wording what goes wrong with files. */
package dev.canter.policy.files;
