package dev.canter.trainer.ver;

import dev.canter.policy.learning.Trajectories;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;

/** VER's {@code learner/} metrics: how unevenly the rows filled a rollout, and how stale its steps are. */
final class RolloutMetrics {
    private RolloutMetrics() {}

    /** Describes the closed rollout of {@code steps} steps. {@code version} is the number of updates before it. */
    static Map<String, Double> of(VerStorage storage, int steps, long version) {
        Trajectories trajectories = storage.trajectories();
        var lags = new DoubleSummaryStatistics();
        var coefficients = new DoubleSummaryStatistics();
        var shares = new DoubleSummaryStatistics();
        int stale = 0;
        for (int row = 0; row < trajectories.rows(); row++) {
            double coefficient = storage.importance(trajectories.steps(row), steps);
            shares.accept((double) trajectories.steps(row) / steps);
            for (int step = 0; step < trajectories.steps(row); step++) {
                long lag = version - storage.version(trajectories.slot(row, step));
                lags.accept((double) lag);
                coefficients.accept(coefficient);
                if (lag > 0) stale++;
            }
        }
        Map<String, Double> metrics = new LinkedHashMap<>();
        metrics.put("fraction_stale", (double) stale / steps);
        put(metrics, "policy_version_difference", lags);
        put(metrics, "ver_is_coeffs", coefficients);
        put(metrics, "env_share", shares);
        return metrics;
    }

    private static void put(Map<String, Double> metrics, String name, DoubleSummaryStatistics values) {
        metrics.put(name + "_min", values.getMin());
        metrics.put(name + "_mean", values.getAverage());
        metrics.put(name + "_max", values.getMax());
    }
}
