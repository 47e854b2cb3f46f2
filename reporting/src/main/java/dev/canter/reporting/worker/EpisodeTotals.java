package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.files.RunFiles;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The sums of return, length and metrics over some episodes. It is not thread-safe, and adding allocates nothing. */
public final class EpisodeTotals {
    private final List<String> metricNames;
    private final double[] metricSums;
    private final long[] metricCounts;
    private long episodes;
    private long lengthSum;
    private long longest;
    private double returnSum;

    public EpisodeTotals(List<String> metricNames) {
        this.metricNames = List.copyOf(metricNames);
        this.metricSums = new double[metricNames.size()];
        this.metricCounts = new long[metricNames.size()];
    }

    /** Adds an episode whose metrics start at {@code offset}. NaN stands for a metric that it did not report. */
    public void add(double episodeReturn, long length, double[] metrics, int offset) {
        episodes++;
        lengthSum += length;
        longest = Math.max(longest, length);
        returnSum += episodeReturn;
        for (int i = 0; i < metricSums.length; i++) {
            if (Double.isNaN(metrics[offset + i])) continue;
            metricSums[i] += metrics[offset + i];
            metricCounts[i]++;
        }
    }

    /** Adds the episodes of {@code other}, which must have the same metrics. */
    public void addAll(EpisodeTotals other) {
        if (!metricNames.equals(other.metricNames)) {
            throw new IllegalArgumentException("Cannot add the metrics " + other.metricNames + " to " + metricNames);
        }
        episodes += other.episodes;
        lengthSum += other.lengthSum;
        longest = Math.max(longest, other.longest);
        returnSum += other.returnSum;
        for (int i = 0; i < metricSums.length; i++) {
            metricSums[i] += other.metricSums[i];
            metricCounts[i] += other.metricCounts[i];
        }
    }

    public void clear() {
        episodes = 0;
        lengthSum = 0;
        longest = 0;
        returnSum = 0;
        Arrays.fill(metricSums, 0);
        Arrays.fill(metricCounts, 0);
    }

    public long episodes() {
        return episodes;
    }

    long longest() {
        return longest;
    }

    public OptionalDouble meanReturn() {
        return episodes == 0 ? OptionalDouble.empty() : OptionalDouble.of(returnSum / episodes);
    }

    OptionalDouble meanLength() {
        return episodes == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) lengthSum / episodes);
    }

    public Map<String, Double> meanMetrics() {
        Map<String, Double> means = new LinkedHashMap<>();
        for (int i = 0; i < metricSums.length; i++) {
            if (metricCounts[i] > 0) means.put(metricNames.get(i), metricSums[i] / metricCounts[i]);
        }
        return Collections.unmodifiableMap(means);
    }

    ObjectNode toJson() {
        ObjectNode json = RunFiles.JSON.createObjectNode();
        json.put("episodes", episodes).put("length", lengthSum).put("longest", longest);
        ObjectNode metrics = json.put("return", returnSum).putObject("metrics");
        for (int i = 0; i < metricSums.length; i++) {
            metrics.putObject(metricNames.get(i)).put("count", metricCounts[i]).put("sum", metricSums[i]);
        }
        return json;
    }

    /** Matches the metrics by name, since the environment may have gained or lost some since they were saved. */
    static EpisodeTotals fromJson(JsonNode json, List<String> metricNames) {
        var totals = new EpisodeTotals(metricNames);
        totals.episodes = json.required("episodes").asLong();
        totals.lengthSum = json.required("length").asLong();
        totals.longest = json.required("longest").asLong();
        totals.returnSum = json.required("return").asDouble();
        for (int i = 0; i < metricNames.size(); i++) {
            JsonNode metric = json.required("metrics").path(metricNames.get(i));
            totals.metricCounts[i] = metric.path("count").asLong();
            totals.metricSums[i] = metric.path("sum").asDouble();
        }
        return totals;
    }
}
