package dev.canter.policy.ppo;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;

/** A learning rate that falls when a minibatch has moved the policy too far, and rises when it has barely moved. */
final class AdaptiveRate implements Resumable {
    private static final String STATE = "optimizer.adaptive_rate";
    private static final double FACTOR = 1.5;
    private static final double MIN = 1e-5;
    private static final double MAX = 1e-2;

    private final PpoConfig config;
    private double rate;

    AdaptiveRate(PpoConfig config) {
        this.config = config;
        rate = config.lr();
    }

    double rate() {
        return rate;
    }

    /** A rate that starts outside the limits is never pulled the wrong way by them. */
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

    /** A changed {@code rl.ppo.lr} is a wish to start from there. */
    @Override
    public void load(Checkpoint checkpoint) {
        double[] saved = checkpoint.doubles(STATE, 2);
        rate = saved[0] == config.lr() ? saved[1] : config.lr();
    }
}
