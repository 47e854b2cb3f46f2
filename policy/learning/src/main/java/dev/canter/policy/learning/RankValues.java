package dev.canter.policy.learning;

import dev.canter.policy.Collective;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Statistics over ranks that a plain sum does not give. */
final class RankValues {
    private RankValues() {}

    /** The value of each rank. */
    static DoubleStream gather(double own, Collective ranks) {
        double[] all = new double[ranks.size()];
        all[ranks.rank()] = own;
        ranks.sum(all);
        return Arrays.stream(all);
    }

    /** The median of the ranks' medians, or NaN if no rank has a value. */
    static double median(DoubleStream own, Collective ranks) {
        return median(gather(median(own), ranks).filter(median -> !Double.isNaN(median)));
    }

    /** The lower of two middle values, so that one wild value of two is not chosen. */
    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
    }
}
