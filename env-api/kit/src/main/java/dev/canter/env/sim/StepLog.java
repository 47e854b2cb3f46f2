package dev.canter.env.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Named values about the last step or reset of a whole shard, such as {@code reward/<term>}. A task declares each once,
 * and adds to it by number, which allocates nothing. An automatic reset counts as part of its step.
 */
public final class StepLog {
    private final List<String> names = new ArrayList<>();
    private final BitSet averaged = new BitSet();
    private double[] sums = {};
    private int[] counts = {};

    StepLog() {}

    /** Declares a value that is the mean of what is added to it, and returns its number. */
    public int mean(String name) {
        int figure = sum(name);
        averaged.set(figure);
        return figure;
    }

    /** Declares a value that is the sum of what is added to it, and returns its number. */
    public int sum(String name) {
        if (names.contains(name)) throw new IllegalArgumentException("the log already has a figure " + name);
        names.add(name);
        sums = Arrays.copyOf(sums, names.size());
        counts = Arrays.copyOf(counts, names.size());
        return names.size() - 1;
    }

    public void add(int figure, double value) {
        sums[figure] += value;
        counts[figure]++;
    }

    /** A copy of the values that something was added to, in the order of their declaration. */
    public Map<String, Double> asMap() {
        Map<String, Double> figures = new LinkedHashMap<>();
        for (int i = 0; i < sums.length; i++) {
            if (counts[i] > 0) figures.put(names.get(i), averaged.get(i) ? sums[i] / counts[i] : sums[i]);
        }
        return Collections.unmodifiableMap(figures);
    }

    void clear() {
        Arrays.fill(sums, 0);
        Arrays.fill(counts, 0);
    }
}
