/** Settings as YAML text, with the place of each value. */
package dev.canter.trainer.yaml;
