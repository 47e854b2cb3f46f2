package dev.canter.reporting.worker;

import java.util.Map;
import java.util.OptionalDouble;

/**
 * The statistics of a run after an update, for the training loop's decisions. All but {@code seconds} and
 * {@code stepsPerSecond} are independent of timing, and so repeat with the seed.
 *
 * @param seconds time since the run first started, without the pauses between a stop and a resume
 * @param stepsPerSecond the speed over all of that time
 * @param episodes all episodes finished so far
 * @param reward the mean return in the window; empty until the episodes that began in the first update have ended
 * @param metrics means over the same episodes, by metric name; a metric that none of them reported is absent
 * @param windowEnd the last update whose episodes may be in the window
 */
public record UpdateSummary(
        long steps,
        long updates,
        double progress,
        double seconds,
        double stepsPerSecond,
        long episodes,
        OptionalDouble reward,
        Map<String, Double> metrics,
        long windowEnd) {}
