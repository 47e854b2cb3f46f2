/** Recognises secrets by their name, form or value, and removes them from text and exceptions. */
package dev.canter.env.secrets;
