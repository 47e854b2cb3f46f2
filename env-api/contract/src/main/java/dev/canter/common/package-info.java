/** What all modules share: the bad-input exception, the parallel-for pool, random streams and lookup by name. */
package dev.canter.common;
