package dev.canter.policy.stats;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Measures the mean and variance of each feature in one batch, over all threads and ranks. The result does not depend
 * on the number of threads.
 */
public final class BatchMoments {
    /** Adds the values of the batch's items {@code from} to {@code to} to {@code sums}. Called on several threads. */
    @FunctionalInterface
    public interface Source {
        void addTo(Sums sums, int from, int to);
    }

    private final @Nullable Sums[] parts = new Sums[ParallelFor.MAX_PARTS];
    private final int features;
    private final double[] low;
    private final double[] high;
    private final Sums total;

    /** The mean of each feature, followed by the count of each. */
    private final double[] meansAndCounts;

    private final double[] variances;

    public BatchMoments(int features) {
        this.features = features;
        low = new double[features];
        high = new double[features];
        meansAndCounts = new double[2 * features];
        variances = new double[features];
        total = new Sums();
        includeAll();
    }

    /** Makes later measurements leave out a feature's values outside this range. */
    public void include(int feature, double from, double to) {
        low[feature] = from;
        high[feature] = to;
    }

    public void includeAll() {
        Arrays.fill(low, Double.NEGATIVE_INFINITY);
        Arrays.fill(high, Double.POSITIVE_INFINITY);
    }

    /**
     * Measures a batch, replacing the previous results. All ranks must call it together.
     *
     * @param items the number of items on this rank
     * @param values about how many values they hold in all, which decides how many parts the work is split into
     */
    public void measure(int items, long values, Source source, ParallelFor pool, Collective ranks) {
        int partCount = Math.max(1, Math.min(items, ParallelFor.partsFor(values)));
        pool.runInParts(
                items, partCount, (part, from, to) -> source.addTo(part(part).clear(), from, to));
        total.clear();
        for (int part = 0; part < partCount; part++) total.merge(part(part));

        for (int i = 0; i < features; i++) {
            meansAndCounts[i] = total.origins[i] * total.counts[i] + total.sums[i];
            meansAndCounts[features + i] = total.counts[i];
        }
        ranks.sum(meansAndCounts);
        for (int i = 0; i < features; i++) {
            meansAndCounts[i] /= Math.max(1, count(i));
            double shift = mean(i) - total.origins[i];
            variances[i] = Math.max(0, total.squares[i] - 2 * shift * total.sums[i] + total.counts[i] * shift * shift);
        }
        ranks.sum(variances);
        for (int i = 0; i < features; i++) variances[i] /= Math.max(1, count(i));
    }

    private Sums part(int index) {
        Sums part = parts[index];
        if (part == null) {
            part = new Sums();
            parts[index] = part;
        }
        return part;
    }

    /** How many values of a feature were measured, on all ranks. */
    public long count(int feature) {
        return (long) meansAndCounts[features + feature];
    }

    /** The mean of a feature; 0 if it had no values. */
    public double mean(int feature) {
        return meansAndCounts[feature];
    }

    /** The population variance of a feature: divided by the count, not by the count minus 1. */
    public double variance(int feature) {
        return variances[feature];
    }

    /**
     * The sums over one part of a batch. They add up differences from the part's first value, its origin, so that a
     * large mean costs no precision.
     */
    public final class Sums {
        private final double[] counts = new double[features];
        private final double[] origins = new double[features];
        private final double[] sums = new double[features];
        private final double[] squares = new double[features];

        private Sums() {}

        /** Adds one value of each feature. */
        public void add(float[] values, int offset) {
            for (int i = 0; i < features; i++) add(i, values[offset + i]);
        }

        public void add(int feature, double value) {
            if (value < low[feature] || value > high[feature]) return;
            if (counts[feature] == 0) origins[feature] = value;
            double difference = value - origins[feature];
            counts[feature]++;
            sums[feature] += difference;
            squares[feature] += difference * difference;
        }

        /** The least value of a feature that counts. A source that calls {@link #addSums} must leave out the others. */
        public double low(int feature) {
            return low[feature];
        }

        public double high(int feature) {
            return high[feature];
        }

        /** Adds {@code count} values, given the sums of their differences from {@code origin} and of their squares. */
        public void addSums(int feature, double count, double origin, double sum, double sumOfSquares) {
            if (counts[feature] == 0) origins[feature] = origin;
            double shift = origin - origins[feature];
            squares[feature] += sumOfSquares + shift * (2 * sum + count * shift);
            sums[feature] += sum + count * shift;
            counts[feature] += count;
        }

        private void merge(Sums part) {
            for (int i = 0; i < features; i++) {
                addSums(i, part.counts[i], part.origins[i], part.sums[i], part.squares[i]);
            }
        }

        private Sums clear() {
            Arrays.fill(counts, 0);
            Arrays.fill(origins, 0);
            Arrays.fill(sums, 0);
            Arrays.fill(squares, 0);
            return this;
        }
    }
}
