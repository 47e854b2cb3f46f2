/**
 * Converts between dotted keys with values and records of settings, by reflection. It is in this module because users
 * open the packages of their records to {@code dev.canter.env}.
 */
package dev.canter.env.settings;
