package dev.canter.transport.ranks;

import java.time.Duration;

/**
 * How long ranks wait for each other.
 *
 * @param start the time for all ranks to join
 * @param silence the time without a heartbeat after which a rank counts as lost. Each rank sends heartbeats from a
 *     thread of its own, so a rank that is only busy is not silent
 * @param call the time for a living rank to reach the collective call that another rank is waiting in
 */
public record Deadlines(Duration start, Duration silence, Duration call) {}
