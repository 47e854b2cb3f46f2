package dev.canter.reporting;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The statistics of one update, as a {@link ReportWriter} receives them.
 *
 * @param steps environment steps since the run first started
 * @param updates updates since the run first started, this one included
 * @param progress the share of the run that is done, from 0 to 1
 * @param scalars values by tag, such as {@code reward} and {@code perf/fps}; they need not be finite
 */
public record Report(long steps, long updates, double progress, Instant time, Map<String, Double> scalars) {
    public Report {
        scalars = Collections.unmodifiableMap(new LinkedHashMap<>(scalars));
    }
}
