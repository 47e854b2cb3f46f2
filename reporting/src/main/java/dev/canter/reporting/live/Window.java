package dev.canter.reporting.live;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The episodes, steps and time of the latest updates. Means are summed afresh from each update's totals: a running sum
 * would drift over a long run, and never recover from one infinite return.
 */
final class Window {
    private final int size;
    private final List<String> metricNames;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private EpisodeTotals lastWithEpisodes;
    private long allEpisodes;
    private long steps;
    private long nanos;

    private record Entry(long steps, long nanos, EpisodeTotals finished) {}

    Window(int size, List<String> metricNames) {
        this.size = size;
        this.metricNames = metricNames;
        this.lastWithEpisodes = new EpisodeTotals(metricNames);
    }

    /** Adds an update, given the steps and time of the whole run so far. */
    void add(long stepsSoFar, long nanosSoFar, EpisodeTotals finished) {
        EpisodeTotals copy = new EpisodeTotals(metricNames);
        copy.addAll(finished);
        push(new Entry(stepsSoFar - steps, nanosSoFar - nanos, copy));
        if (copy.episodes() > 0) lastWithEpisodes = copy;
        allEpisodes += copy.episodes();
        steps = stepsSoFar;
        nanos = nanosSoFar;
    }

    private void push(Entry entry) {
        if (entries.size() == size) entries.removeFirst();
        entries.addLast(entry);
    }

    /** The episodes in the window or, when episodes outlast it, the last ones that ended. */
    EpisodeTotals episodes() {
        EpisodeTotals sum = new EpisodeTotals(metricNames);
        for (Entry entry : entries) sum.addAll(entry.finished);
        return sum.episodes() > 0 ? sum : lastWithEpisodes;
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
        json.writeFieldName("last_with_episodes");
        lastWithEpisodes.writeTo(json);
        json.writeArrayFieldStart("updates");
        for (Entry entry : entries) {
            json.writeStartObject();
            json.writeNumberField("steps", entry.steps);
            json.writeNumberField("nanos", entry.nanos);
            json.writeFieldName("finished");
            entry.finished.writeTo(json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    static Window read(Json saved, int size, List<String> metricNames) throws IOException {
        Window window = new Window(size, metricNames);
        window.allEpisodes = saved.get("episodes").asLong();
        window.steps = saved.get("steps").asLong();
        window.nanos = saved.get("nanos").asLong();
        window.lastWithEpisodes = EpisodeTotals.read(saved.get("last_with_episodes"), metricNames);
        for (Json entry : saved.get("updates").items()) {
            EpisodeTotals finished = EpisodeTotals.read(entry.get("finished"), metricNames);
            window.push(
                    new Entry(entry.get("steps").asLong(), entry.get("nanos").asLong(), finished));
        }
        return window;
    }
}
