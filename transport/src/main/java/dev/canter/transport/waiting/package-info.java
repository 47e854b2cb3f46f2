/** Lets a thread wait for another process without keeping a core busy. */
package dev.canter.transport.waiting;
