package dev.canter.policy.learning;

import dev.canter.policy.Collective;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * A few values from every rank, for the statistics that a sum over ranks does not give: minimum, maximum and median.
 */
final class RankValues {
    private final int rankCount;

    /** The first value of every rank, then the second value of every rank, and so on. */
    private final double[] values;

    private RankValues(int rankCount, double[] values) {
        this.rankCount = rankCount;
        this.values = values;
    }

    /** Exchanges the values in one sum, to which each rank adds zeros in the places of the others. */
    static RankValues gather(Collective ranks, double... own) {
        double[] values = new double[own.length * ranks.size()];
        for (int i = 0; i < own.length; i++) values[i * ranks.size() + ranks.rank()] = own[i];
        ranks.sum(values);
        return new RankValues(ranks.size(), values);
    }

    double min(int index) {
        return ofAllRanks(index).min().orElseThrow();
    }

    double max(int index) {
        return ofAllRanks(index).max().orElseThrow();
    }

    private DoubleStream ofAllRanks(int index) {
        return Arrays.stream(values, index * rankCount, (index + 1) * rankCount);
    }

    /** The median of the ranks' medians, or NaN if no rank has a value. */
    static double median(DoubleStream own, Collective ranks) {
        return lowMedian(gather(ranks, lowMedian(own)).ofAllRanks(0).filter(median -> !Double.isNaN(median)));
    }

    /** Takes the lower of two middle values, and not their mean, which a single huge value of two would decide. */
    private static double lowMedian(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
    }
}
