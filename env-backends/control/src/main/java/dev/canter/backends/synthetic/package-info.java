/** An environment of any shape that costs almost nothing, for measuring trainers. */
package dev.canter.backends.synthetic;
