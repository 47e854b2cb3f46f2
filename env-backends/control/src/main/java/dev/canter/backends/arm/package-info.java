/** A planar arm in pure Java, and the task of reaching with it. */
package dev.canter.backends.arm;
