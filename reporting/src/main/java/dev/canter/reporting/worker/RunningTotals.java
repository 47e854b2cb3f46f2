package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The episodes, steps and time of the whole run and of its latest updates. */
final class RunningTotals {
    /** The updates over which the speed is averaged, if the window of episodes is automatic. */
    private static final int SPEED_UPDATES = 50;

    private final int size;
    private final RecentEpisodes recent;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private long allEpisodes;
    private long steps;
    private long nanos;

    private record Entry(long steps, long nanos) {}

    RunningTotals(int size, List<String> metricNames) {
        this.size = size == ReportOptions.AUTOMATIC_WINDOW ? SPEED_UPDATES : size;
        this.recent = new RecentEpisodes(size, metricNames);
    }

    /** Adds an update, given the steps and time of the whole run so far. */
    void add(long update, long stepsSoFar, long nanosSoFar, EpisodesByStart episodes) {
        push(new Entry(stepsSoFar - steps, nanosSoFar - nanos));
        recent.add(update, episodes);
        for (EpisodeTotals ended : episodes.ended.values()) allEpisodes += ended.episodes();
        steps = stepsSoFar;
        nanos = nanosSoFar;
    }

    private void push(Entry entry) {
        if (entries.size() == size) entries.removeFirst();
        entries.addLast(entry);
    }

    RecentEpisodes recent() {
        return recent;
    }

    /** The episodes that the means are taken over. */
    EpisodeTotals episodes() {
        return recent.window();
    }

    long allEpisodes() {
        return allEpisodes;
    }

    long allSteps() {
        return steps;
    }

    double stepsPerSecond() {
        long stepSum = 0;
        long nanoSum = 0;
        for (Entry entry : entries) {
            stepSum += entry.steps;
            nanoSum += entry.nanos;
        }
        return nanoSum == 0 ? 0 : stepSum * 1e9 / nanoSum;
    }

    void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("episodes", allEpisodes);
        json.writeNumberField("steps", steps);
        json.writeNumberField("nanos", nanos);
        json.writeFieldName("recent");
        recent.writeTo(json);
        json.writeArrayFieldStart("updates");
        for (Entry entry : entries) {
            json.writeStartObject();
            json.writeNumberField("steps", entry.steps);
            json.writeNumberField("nanos", entry.nanos);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    static RunningTotals read(Json saved, int size, List<String> metricNames) throws IOException {
        RunningTotals window = new RunningTotals(size, metricNames);
        window.allEpisodes = saved.get("episodes").asLong();
        window.steps = saved.get("steps").asLong();
        window.nanos = saved.get("nanos").asLong();
        window.recent.read(saved);
        for (Json entry : saved.get("updates").items()) {
            window.push(
                    new Entry(entry.get("steps").asLong(), entry.get("nanos").asLong()));
        }
        return window;
    }
}
