/** Settings as annotated records, and their binding from keys and values. */
package dev.canter.config;
