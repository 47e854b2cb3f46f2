package dev.canter.policy.ppo;

import java.util.Arrays;

/** Sums over samples of what the loss reports. */
final class LossTotals {
    double actionLoss;
    double valueLoss;
    double entropy;
    double clipped;
    double approximateDivergence;
    double divergence;
    double squaredAdvantages;
    final Range ratios = new Range();
    final Range values = new Range();
    final double[] extraLosses;

    /** The least, the sum and the greatest. */
    static final class Range {
        double min = Double.POSITIVE_INFINITY;
        double sum;
        double max = Double.NEGATIVE_INFINITY;

        void add(double value) {
            if (value < min) min = value;
            if (value > max) max = value;
            sum += value;
        }

        private void drain(Range part) {
            min = Math.min(min, part.min);
            max = Math.max(max, part.max);
            sum += part.sum;
            part.clear();
        }

        private void clear() {
            min = Double.POSITIVE_INFINITY;
            sum = 0;
            max = Double.NEGATIVE_INFINITY;
        }
    }

    LossTotals(int extraTerms) {
        extraLosses = new double[extraTerms];
    }

    /** Adds {@code part} to these totals and clears it. */
    void drain(LossTotals part) {
        actionLoss += part.actionLoss;
        valueLoss += part.valueLoss;
        entropy += part.entropy;
        clipped += part.clipped;
        approximateDivergence += part.approximateDivergence;
        divergence += part.divergence;
        squaredAdvantages += part.squaredAdvantages;
        ratios.drain(part.ratios);
        values.drain(part.values);
        for (int i = 0; i < extraLosses.length; i++) extraLosses[i] += part.extraLosses[i];
        part.clear();
    }

    void clear() {
        actionLoss = 0;
        valueLoss = 0;
        entropy = 0;
        clipped = 0;
        approximateDivergence = 0;
        divergence = 0;
        squaredAdvantages = 0;
        ratios.clear();
        values.clear();
        Arrays.fill(extraLosses, 0);
    }
}
