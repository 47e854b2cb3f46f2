package dev.canter.policy.ppo;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;

/**
 * Scales advantages to a deviation of about 1. The variance of their bulk is that of the present rollout, but what
 * their tails add is averaged over recent ones. Otherwise a rollout with a rare large loss would be scaled down until
 * it weighed no more than one without, and the policy would learn to take the risk.
 */
final class AdvantageScale implements Resumable {
    /** The tails begin this many deviations from the mean. */
    static final double BULK_DEVIATIONS = 5;

    private static final String STATE = "optimizer.advantage_tail";

    private final int window;
    private double tailVariance;
    private double rollouts;

    AdvantageScale(int window) {
        this.window = window;
    }

    /** Takes the variances of a rollout's advantages and of their bulk, and returns what to multiply them by. */
    double update(double variance, double bulkVariance) {
        // Such a rollout's minibatches are skipped, and it must not spoil later ones.
        if (!Double.isFinite(variance)) return Double.NaN;
        rollouts++;
        double share = 1 / Math.min(rollouts, window);
        tailVariance = (1 - share) * tailVariance + share * Math.max(0, variance - bulkVariance);
        return 1 / (Math.sqrt(bulkVariance + tailVariance) + 1e-8);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(tailVariance, rollouts));
    }

    /** A checkpoint of format 1 has no such state, so its run starts the average anew. */
    @Override
    public void load(Checkpoint checkpoint) {
        if (!checkpoint.tensors().containsKey(STATE)) return;
        double[] saved = checkpoint.doubles(STATE, 2);
        tailVariance = saved[0];
        rollouts = saved[1];
    }
}
