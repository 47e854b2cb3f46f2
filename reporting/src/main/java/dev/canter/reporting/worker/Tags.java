package dev.canter.reporting.worker;

import java.util.EnumMap;
import java.util.Map;

/** The names under which the reporter's own figures are written. */
final class Tags {
    static final String REWARD = "reward";
    static final String EPISODES = "episodes";
    static final String EPISODE_LENGTH = "episode_length";
    static final String METRICS = "metrics/";
    static final String SPEED = "perf/fps";
    static final String RECENT_SPEED = "perf/fps_window";
    static final String SECONDS = "perf/seconds";
    static final Map<Counter, String> TIME_SPLIT = new EnumMap<>(Counter.class);

    static {
        for (Counter part : Counter.TIME_SPLIT) TIME_SPLIT.put(part, "perf/" + part.key + "_seconds");
    }

    private Tags() {}
}
