package dev.canter.reporting;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The live counters of a run.
 *
 * @param steps environment steps so far, including those of the current rollout
 * @param seconds time since the run first started, without the pauses between a stop and a resume
 * @param stepsPerSecond the speed over the latest updates, or since the start while there has been no update
 * @param secondsLeft an estimate, once a running trainer has made an update
 * @param timeSplit seconds by the lower-case name of each {@link Phase}, then {@code garbage_collection}
 */
public record RunStatus(
        RunState state,
        long pid,
        long steps,
        long updates,
        double progress,
        double seconds,
        double stepsPerSecond,
        OptionalDouble secondsLeft,
        OptionalDouble reward,
        long episodes,
        Map<String, Double> timeSplit) {
    public RunStatus {
        timeSplit = Collections.unmodifiableMap(new LinkedHashMap<>(timeSplit));
    }
}
