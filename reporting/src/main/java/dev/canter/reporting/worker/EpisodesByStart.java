package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The episodes that ended in an update and those that are still running, by the update in which each began. */
public final class EpisodesByStart {
    /** The start of an episode that counts as finished, but towards no mean. Updates are numbered from 1. */
    public static final long LEFT_OUT = -1;

    /** The start of each row's first episode. These are a fair sample by themselves, and the earliest to be whole. */
    public static final long FIRST = 0;

    final NavigableMap<Long, EpisodeTotals> ended = new TreeMap<>();
    final NavigableMap<Long, EpisodeTotals> running = new TreeMap<>();
    private final List<String> metricNames;

    public EpisodesByStart(List<String> metricNames) {
        this.metricNames = metricNames;
    }

    /** The ended episodes that began in this update, to add to. */
    public EpisodeTotals ended(long start) {
        return totals(ended, start);
    }

    /** The running episodes that began in this update, to add to with their return and length so far. */
    public EpisodeTotals running(long start) {
        return totals(running, start);
    }

    private EpisodeTotals totals(Map<Long, EpisodeTotals> byStart, long start) {
        return byStart.computeIfAbsent(start, _ -> new EpisodeTotals(metricNames));
    }

    /** Counts the episodes of another rank. */
    public void addAll(EpisodesByStart other) {
        other.ended.forEach((start, totals) -> ended(start).addAll(totals));
        other.running.forEach((start, totals) -> running(start).addAll(totals));
    }

    /** All that {@link #parse} needs. */
    public String toJson() {
        return Json.write(json -> {
            json.writeStartObject();
            write(json, "ended", ended);
            write(json, "running", running);
            json.writeEndObject();
        });
    }

    /** Reads a result of {@link #toJson}, keeping the metrics that have these names. */
    public static EpisodesByStart parse(String text, List<String> metricNames) {
        var episodes = new EpisodesByStart(metricNames);
        try {
            Json json = Json.parse(text);
            if (json.has("ended")) {
                episodes.ended.putAll(read(json.get("ended"), metricNames));
                episodes.running.putAll(read(json.get("running"), metricNames));
            } else {
                // Format 1 has only the totals of the ended episodes.
                episodes.ended.put(LEFT_OUT, EpisodeTotals.read(json, metricNames));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return episodes;
    }

    static void write(JsonGenerator json, String field, Map<Long, EpisodeTotals> byStart) throws IOException {
        json.writeObjectFieldStart(field);
        for (Map.Entry<Long, EpisodeTotals> entry : byStart.entrySet()) {
            json.writeFieldName(entry.getKey().toString());
            entry.getValue().writeTo(json);
        }
        json.writeEndObject();
    }

    static Map<Long, EpisodeTotals> read(Json saved, List<String> metricNames) throws IOException {
        Map<Long, EpisodeTotals> byStart = new TreeMap<>();
        for (Map.Entry<String, Json> entry : saved.fields().entrySet()) {
            byStart.put(Long.valueOf(entry.getKey()), EpisodeTotals.read(entry.getValue(), metricNames));
        }
        return byStart;
    }
}
