/** What a simulator looks like, as data. Units are metres, and z points up. */
package dev.canter.env.scene;
