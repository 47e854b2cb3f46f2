/** Binds keys and values to records of settings, by reflection. */
package dev.canter.env.settings;
