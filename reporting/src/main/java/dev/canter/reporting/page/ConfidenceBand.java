package dev.canter.reporting.page;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The mean of several runs' curves, with its confidence interval by Student's t.
 *
 * @param margins half the width of the mean's 95% interval; NaN where only one run has a value
 */
@SuppressWarnings("ArrayRecordComponent")
record ConfidenceBand(double[] steps, double[] means, double[] margins) {
    /** Has a point at each step of the longest curve, taken over the curves that reach that step. */
    static ConfidenceBand across(List<Curve> curves) {
        double[] steps = Collections.max(curves, Comparator.comparingDouble(Curve::lastStep))
                .steps();
        var band = new ConfidenceBand(steps, new double[steps.length], new double[steps.length]);
        Map<Integer, Double> quantiles = new HashMap<>();
        for (int i = 0; i < steps.length; i++) {
            var values = new SummaryStatistics();
            for (Curve curve : curves) {
                double value = curve.at(steps[i]);
                if (!Double.isNaN(value)) values.addValue(value);
            }
            int count = (int) values.getN();
            band.means[i] = values.getMean();
            band.margins[i] = count < 2
                    ? Double.NaN
                    : quantiles.computeIfAbsent(count, ConfidenceBand::quantile)
                            * Math.sqrt(values.getVariance() / count);
        }
        return band;
    }

    private static double quantile(int count) {
        return new TDistribution(count - 1).inverseCumulativeProbability(0.975);
    }
}
