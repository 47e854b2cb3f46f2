/** Reads and writes settings as YAML. Each value keeps the file and line that it came from, for error messages. */
package dev.canter.trainer.yaml;
