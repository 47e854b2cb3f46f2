package dev.canter.policy.ppo;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;

/**
 * The learning rate under {@code rl.ppo.use_adaptive_lr}. It falls when the KL divergence from the policy that
 * collected the rollout is more than twice {@code rl.ppo.desired_kl}, and rises when it is less than half of that.
 */
public final class AdaptiveLearningRate implements Resumable {
    private static final String STATE = "optimizer.adaptive_rate";
    public static final double FACTOR = 1.5;
    public static final double MIN = 1e-5;
    public static final double MAX = 1e-2;

    private final PpoConfig config;
    private double rate;

    AdaptiveLearningRate(PpoConfig config) {
        this.config = config;
        rate = config.lr();
    }

    double rate() {
        return rate;
    }

    /** If the rate starts outside {@link #MIN} and {@link #MAX}, it stays there until it has to move towards them. */
    void adapt(double divergence) {
        if (divergence > 2 * config.desiredKl()) {
            rate = Math.max(Math.min(MIN, rate), rate / FACTOR);
        } else if (divergence > 0 && divergence < config.desiredKl() / 2) {
            rate = Math.min(Math.max(MAX, rate), rate * FACTOR);
        }
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(config.lr(), rate));
    }

    /** If {@code rl.ppo.lr} was changed for the resume, the rate starts again from the new value. */
    @Override
    public void load(Checkpoint checkpoint) {
        double[] saved = checkpoint.doubles(STATE, 2);
        rate = saved[0] == config.lr() ? saved[1] : config.lr();
    }
}
