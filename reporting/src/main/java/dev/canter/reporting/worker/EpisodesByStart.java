package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The episodes that ended in one update and those that are still running at its end. Both are grouped by their
 * <i>start</i>, the number of the update in which they began, from which {@link RecentEpisodes} picks a fair sample.
 */
public final class EpisodesByStart {
    /** The start of an episode that counts as finished, but towards no mean. Updates are numbered from 1. */
    public static final long LEFT_OUT = -1;

    /** The start of each row's first episode. These form a group of their own, so that the first mean comes early. */
    public static final long FIRST = 0;

    final NavigableMap<Long, EpisodeTotals> ended = new TreeMap<>();
    final NavigableMap<Long, EpisodeTotals> running = new TreeMap<>();
    private final List<String> metricNames;

    public EpisodesByStart(List<String> metricNames) {
        this.metricNames = metricNames;
    }

    /** The totals to which the caller adds the ended episodes with this start. */
    public EpisodeTotals ended(long start) {
        return ended.computeIfAbsent(start, _ -> new EpisodeTotals(metricNames));
    }

    /** The totals to which the caller adds the running episodes with this start, with their figures so far. */
    public EpisodeTotals running(long start) {
        return running.computeIfAbsent(start, _ -> new EpisodeTotals(metricNames));
    }

    /** Adds the episodes of another rank. */
    public void addAll(EpisodesByStart other) {
        other.ended.forEach((start, totals) -> ended(start).addAll(totals));
        other.running.forEach((start, totals) -> running(start).addAll(totals));
    }

    /** For sending to another rank, or saving in a checkpoint. */
    public String toJson() {
        return toTree().toString();
    }

    ObjectNode toTree() {
        ObjectNode json = RunFiles.JSON.createObjectNode();
        writeGroups(ended, json.putObject("ended"));
        writeGroups(running, json.putObject("running"));
        return json;
    }

    /** Reads a result of {@link #toJson}, keeping the metrics that have these names. */
    public static EpisodesByStart parse(String text, List<String> metricNames) {
        try {
            JsonNode json = Format1Episodes.upgradeUpdate(RunFiles.JSON.readTree(text), metricNames);
            var episodes = new EpisodesByStart(metricNames);
            readGroups(json.required("ended"), metricNames, episodes.ended);
            readGroups(json.required("running"), metricNames, episodes.running);
            return episodes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void writeGroups(Map<Long, EpisodeTotals> groups, ObjectNode json) {
        groups.forEach((start, totals) -> json.set(start.toString(), totals.toJson()));
    }

    static void readGroups(JsonNode json, List<String> metricNames, Map<Long, EpisodeTotals> groups) {
        json.forEachEntry(
                (start, totals) -> groups.put(Long.valueOf(start), EpisodeTotals.fromJson(totals, metricNames)));
    }
}
