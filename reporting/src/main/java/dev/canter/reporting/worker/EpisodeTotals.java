package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Sums over episodes. It belongs to one thread at a time, and adding to it allocates nothing. */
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

    /** Counts an episode whose metrics start at {@code offset}; NaN stands for one that it did not report. */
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

    /** Counts the episodes of {@code other}, which must have the same metrics. */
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

    void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("episodes", episodes);
        json.writeNumberField("length", lengthSum);
        json.writeNumberField("longest", longest);
        json.writeNumberField("return", returnSum);
        json.writeObjectFieldStart("metrics");
        for (int i = 0; i < metricSums.length; i++) {
            json.writeObjectFieldStart(metricNames.get(i));
            json.writeNumberField("count", metricCounts[i]);
            json.writeNumberField("sum", metricSums[i]);
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    /** Metrics are matched by name, since an environment may have gained or lost some since they were saved. */
    static EpisodeTotals read(Json saved, List<String> metricNames) throws IOException {
        EpisodeTotals totals = new EpisodeTotals(metricNames);
        totals.episodes = saved.get("episodes").asLong();
        totals.lengthSum = saved.get("length").asLong();
        // Format 1 has only the sum of the lengths.
        totals.longest =
                saved.has("longest") ? saved.get("longest").asLong() : totals.lengthSum / Math.max(1, totals.episodes);
        totals.returnSum = saved.get("return").asDouble();
        Json metrics = saved.get("metrics");
        for (int i = 0; i < metricNames.size(); i++) {
            if (!metrics.has(metricNames.get(i))) continue;
            totals.metricCounts[i] =
                    metrics.get(metricNames.get(i)).get("count").asLong();
            totals.metricSums[i] = metrics.get(metricNames.get(i)).get("sum").asDouble();
        }
        return totals;
    }
}
