/** The annotation and the service with which a record declares settings. */
package dev.canter.config;
