package dev.canter.policy.ppo;

import dev.canter.policy.learning.LossTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Averages the figures of an update's minibatches. Skipped minibatches are left out. */
final class LearnerMetrics {
    private final List<String> names = new ArrayList<>(List.of(
            "value_loss",
            "action_loss",
            "dist_entropy",
            "value_pred_min",
            "value_pred_mean",
            "value_pred_max",
            "prob_ratio_min",
            "prob_ratio_mean",
            "prob_ratio_max",
            "grad_norm",
            "approx_kl"));
    private final double[] sums;
    private int minibatches;
    private int lastEpochMinibatches;
    private double clipped;

    LearnerMetrics(List<LossTerm> extraTerms) {
        extraTerms.forEach(term -> names.add("aux_" + term.name()));
        sums = new double[names.size()];
    }

    void add(LossTotals totals, int samples, double gradientNorm, boolean lastEpoch) {
        int i = 0;
        sums[i++] += totals.valueLoss / samples;
        sums[i++] += totals.actionLoss / samples;
        sums[i++] += totals.entropy / samples;
        i = add(i, totals.values, samples);
        i = add(i, totals.ratios, samples);
        sums[i++] += gradientNorm;
        sums[i++] += totals.approximateDivergence / samples;
        for (double loss : totals.extraLosses) sums[i++] += loss / samples;
        minibatches++;
        if (lastEpoch) {
            clipped += totals.clipped / samples;
            lastEpochMinibatches++;
        }
    }

    private int add(int first, LossTotals.Range range, int samples) {
        sums[first] += range.min;
        sums[first + 1] += range.sum / samples;
        sums[first + 2] += range.max;
        return first + 3;
    }

    /** The means by name; starts afresh. */
    Map<String, Double> drain() {
        Map<String, Double> means = new LinkedHashMap<>();
        for (int i = 0; i < sums.length && minibatches > 0; i++) means.put(names.get(i), sums[i] / minibatches);
        if (lastEpochMinibatches > 0) means.put("ppo_fraction_clipped", clipped / lastEpochMinibatches);
        Arrays.fill(sums, 0);
        minibatches = 0;
        lastEpochMinibatches = 0;
        clipped = 0;
        return means;
    }
}
