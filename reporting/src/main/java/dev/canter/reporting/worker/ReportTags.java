package dev.canter.reporting.worker;

import java.util.EnumMap;
import java.util.Map;

/** The tags of the scalars that the {@link Reporter} itself adds to each report. */
final class ReportTags {
    static final String REWARD = "reward";
    static final String EPISODES = "episodes";
    static final String EPISODE_LENGTH = "episode_length";
    static final String METRICS = "metrics/";
    static final String SPEED = "perf/fps";
    static final String RECENT_SPEED = "perf/fps_window";
    static final String SECONDS = "perf/seconds";
    static final Map<StatusCounter, String> TIME_SPLIT = new EnumMap<>(StatusCounter.class);

    static {
        for (StatusCounter part : StatusCounter.TIME_SPLIT) TIME_SPLIT.put(part, "perf/" + part.key + "_seconds");
    }

    private ReportTags() {}
}
