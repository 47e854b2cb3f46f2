package dev.canter.reporting;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a run's reports are written.
 *
 * @param runId identifies the run, and stays the same across resumes
 * @param settings the run's settings, by their full keys
 * @param runFolder receives {@code metrics.jsonl} and the live counters
 * @param tensorboardFolder where the writer {@code tb} puts its files; without one it writes nothing
 * @param writers the {@linkplain ReportWriterFactory#name names} of the writers in use
 * @param logInterval updates between reports in the log file
 * @param windowSize updates that episode statistics and the recent speed are averaged over, or
 *     {@link #AUTOMATIC_WINDOW}
 * @param metricNames the metrics that episodes report
 * @param console where progress is shown, if anywhere
 * @param terminal whether the console can redraw a line
 */
public record ReportOptions(
        String runId,
        Map<String, Object> settings,
        Path runFolder,
        Path logFile,
        @Nullable Path tensorboardFolder,
        List<String> writers,
        int logInterval,
        int windowSize,
        List<String> metricNames,
        @Nullable PrintStream console,
        boolean terminal) {
    /** The {@code windowSize} that adapts the window to hold between 20 and about 100 episodes. */
    public static final int AUTOMATIC_WINDOW = -1;

    public ReportOptions {
        requirePositive("logInterval", logInterval);
        if (windowSize != AUTOMATIC_WINDOW) requirePositive("windowSize", windowSize);
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
        writers = List.copyOf(new LinkedHashSet<>(writers));
        metricNames = List.copyOf(metricNames);
    }

    private static void requirePositive(String name, int value) {
        if (value < 1) throw new IllegalArgumentException(name + " = " + value + ", but it must be at least 1");
    }
}
