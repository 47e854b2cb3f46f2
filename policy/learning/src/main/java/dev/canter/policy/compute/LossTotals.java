package dev.canter.policy.compute;

import java.util.Arrays;

/** The statistics that one {@link Loss} reports, each summed over samples. A loss numbers its own statistics. */
public final class LossTotals {
    /** The number of the statistic that is the loss itself. */
    public static final int LOSS = 0;

    private final double[] sums;
    private final double[] minima;
    private final double[] maxima;

    public LossTotals(Loss loss) {
        sums = new double[loss.statistics()];
        minima = new double[sums.length];
        maxima = new double[sums.length];
        clear();
    }

    public void add(int statistic, double value) {
        sums[statistic] += value;
    }

    /** As {@link #add}, and also tracks the {@link #min} and {@link #max} of the statistic. */
    public void addWithRange(int statistic, double value) {
        sums[statistic] += value;
        if (value < minima[statistic]) minima[statistic] = value;
        if (value > maxima[statistic]) maxima[statistic] = value;
    }

    /** Replaces a statistic with totals that a device has computed. */
    public void set(int statistic, double sum, double min, double max) {
        sums[statistic] = sum;
        minima[statistic] = min;
        maxima[statistic] = max;
    }

    public double sum(int statistic) {
        return sums[statistic];
    }

    public double min(int statistic) {
        return minima[statistic];
    }

    public double max(int statistic) {
        return maxima[statistic];
    }

    /** Adds these totals to {@code target}, and clears them. */
    void drainTo(LossTotals target) {
        for (int i = 0; i < sums.length; i++) {
            target.sums[i] += sums[i];
            target.minima[i] = Math.min(target.minima[i], minima[i]);
            target.maxima[i] = Math.max(target.maxima[i], maxima[i]);
        }
        clear();
    }

    void clear() {
        Arrays.fill(sums, 0);
        Arrays.fill(minima, Double.POSITIVE_INFINITY);
        Arrays.fill(maxima, Double.NEGATIVE_INFINITY);
    }
}
