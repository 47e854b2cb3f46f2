/**
 * Groups of ranks: processes that train one policy together. This package finds out how they were launched, gives them
 * collective calls (sum, broadcast and gather) over shared memory or MPI, and detects the loss of a rank by heartbeats.
 */
package dev.canter.transport.ranks;
