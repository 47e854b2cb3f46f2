package dev.canter.policy.ppo;

import static dev.canter.policy.compute.LossTotals.LOSS;

import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.LossTotals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** The {@code learner/} metrics that are means over the minibatches of an update. Skipped minibatches are left out. */
final class LearnerMetrics {
    private static final class Metric {
        final String name;
        final DoubleSupplier ofLastMinibatch;
        double sum;
        int count;

        Metric(String name, DoubleSupplier ofLastMinibatch) {
            this.name = name;
            this.ofLastMinibatch = ofLastMinibatch;
        }
    }

    private final List<Metric> metrics = new ArrayList<>();

    /** Counts only the last epoch, in which the policy has moved furthest from the one that collected the rollout. */
    private final Metric fractionClipped;

    // Of the last minibatch.
    private int samples;
    private double gradientNorm;

    LearnerMetrics(PpoObjective objective, GradientEngine engine) {
        LossTotals policy = engine.totals(objective.policyLoss());
        LossTotals value = engine.totals(objective.valueLoss());
        defineMean("value_loss", value, LOSS);
        defineMean("action_loss", policy, LOSS);
        defineMean("dist_entropy", policy, PpoLoss.ENTROPY);
        defineRange("value_pred", value, ValueLoss.PREDICTION);
        defineRange("prob_ratio", policy, PpoLoss.RATIO);
        metrics.add(new Metric("grad_norm", () -> gradientNorm));
        defineMean("approx_kl", policy, PpoLoss.APPROXIMATE_KL);
        for (Loss loss : objective.auxiliaryLosses()) defineMean("aux_" + loss.name(), engine.totals(loss), LOSS);
        defineMean("ppo_fraction_clipped", policy, PpoLoss.CLIPPED);
        fractionClipped = metrics.getLast();
    }

    private void defineMean(String name, LossTotals totals, int statistic) {
        metrics.add(new Metric(name, () -> totals.sum(statistic) / samples));
    }

    private void defineRange(String name, LossTotals totals, int statistic) {
        metrics.add(new Metric(name + "_min", () -> totals.min(statistic)));
        defineMean(name + "_mean", totals, statistic);
        metrics.add(new Metric(name + "_max", () -> totals.max(statistic)));
    }

    /** Adds the minibatch whose gradient the engine computed last. */
    void addMinibatch(int samples, double gradientNorm, boolean lastEpoch) {
        this.samples = samples;
        this.gradientNorm = gradientNorm;
        for (int i = 0; i < metrics.size(); i++) {
            Metric metric = metrics.get(i);
            if (metric == fractionClipped && !lastEpoch) continue;
            metric.sum += metric.ofLastMinibatch.getAsDouble();
            metric.count++;
        }
    }

    /** Returns the means by name, and resets them for the next update. */
    Map<String, Double> drain() {
        Map<String, Double> means = new LinkedHashMap<>();
        for (Metric metric : metrics) {
            if (metric.count > 0) means.put(metric.name, metric.sum / metric.count);
            metric.sum = 0;
            metric.count = 0;
        }
        return means;
    }
}
