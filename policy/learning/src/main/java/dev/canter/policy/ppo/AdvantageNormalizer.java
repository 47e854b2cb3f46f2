package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.stats.BatchMoments;

/**
 * Finds the mean and scale that give a rollout's advantages a mean of 0 and a deviation of about 1, over all ranks.
 *
 * <p>The variance has two parts. That of the <em>bulk</em>, the advantages near the mean, is taken from the current
 * rollout. What the <em>tails</em> add is averaged over {@code rl.ppo.advantage_window} rollouts. Otherwise a rollout
 * with a rare large loss would be scaled down until it counted no more than one without, and the policy would learn to
 * take the risk.
 */
final class AdvantageNormalizer implements Resumable {
    private static final String STATE = "optimizer.advantage_tail";

    /** The tails begin this many deviations from the mean. */
    private static final double BULK_DEVIATIONS = 5;

    private final PpoConfig config;
    private final ParallelFor pool;
    private final Collective ranks;
    private final BatchMoments moments = new BatchMoments(1);
    private double tailVariance;
    private double rollouts;
    private double mean;
    private double scale = 1;
    private double explainedVariance;

    AdvantageNormalizer(PpoConfig config, ParallelFor pool, Collective ranks) {
        this.config = config;
        this.pool = pool;
        this.ranks = ranks;
    }

    /** Measures the first {@code count} of {@code slots}, which are those of a new rollout. */
    void measure(Experience experience, int[] slots, int count) {
        moments.includeAll();
        double returnVariance = variance(experience.returns(), slots, count);
        double variance = variance(experience.advantages(), slots, count);
        explainedVariance = 1 - variance / returnVariance;
        if (!config.useNormalizedAdvantage()) return;
        mean = moments.mean(0);
        double bulkRadius = BULK_DEVIATIONS * Math.sqrt(variance);
        moments.include(0, mean - bulkRadius, mean + bulkRadius);
        updateScale(variance, variance(experience.advantages(), slots, count));
    }

    private double variance(float[] values, int[] slots, int count) {
        BatchMoments.Source source = (sums, from, to) -> {
            for (int i = from; i < to; i++) sums.add(0, values[slots[i]]);
        };
        moments.measure(count, count, source, pool, ranks);
        return moments.variance(0);
    }

    /** Sets the scale from the variances of all advantages of a rollout and of their bulk. */
    void updateScale(double variance, double bulkVariance) {
        if (!Double.isFinite(variance)) {
            // A NaN scale makes the updater skip this rollout's minibatches. The tail variance must stay finite.
            scale = Double.NaN;
            return;
        }
        rollouts++;
        double share = 1 / Math.min(rollouts, config.advantageWindow());
        tailVariance = (1 - share) * tailVariance + share * Math.max(0, variance - bulkVariance);
        scale = 1 / (Math.sqrt(bulkVariance + tailVariance) + 1e-8);
    }

    /** What to subtract from each advantage; 0 if normalisation is off. */
    double mean() {
        return mean;
    }

    /** What to multiply each advantage by after that; 1 if normalisation is off. */
    double scale() {
        return scale;
    }

    /** The share of the returns' variance that the critic's values explained. */
    double explainedVariance() {
        return explainedVariance;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(tailVariance, rollouts));
    }

    /** A run that was saved without the average starts a new one. */
    @Override
    public void load(Checkpoint checkpoint) {
        if (!checkpoint.tensors().containsKey(STATE)) return;
        double[] saved = checkpoint.doubles(STATE, 2);
        tailVariance = saved[0];
        rollouts = saved[1];
    }
}
