package dev.canter.policy.ppo;

import dev.canter.env.space.ActionSpace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;

/**
 * The weight of the entropy bonus. With {@code rl.ppo.use_adaptive_entropy_pen}, Adam adjusts its logarithm to minimise
 * {@code weight * (entropy - target)}, so the bonus grows while the entropy is below its target.
 */
public final class EntropyWeight implements Resumable {
    /** The state of its Adam. */
    public record Moments(double first, double second, double steps) {}

    private static final String STATE = "optimizer.entropy_weight";
    private static final double BETA1 = 0.9;
    private static final double BETA2 = 0.999;

    private final PpoConfig config;
    private final double target;
    private double weight;
    private double firstMoment;
    private double secondMoment;
    private double steps;

    EntropyWeight(PpoConfig config, ActionSpace actions) {
        this.config = config;
        target = -config.entropyTargetFactor() * (actions.continuousWidth() + actions.discreteWidth());
        weight = config.entropyCoef();
    }

    double weight() {
        return config.useAdaptiveEntropyPen() ? weight : config.entropyCoef();
    }

    double target() {
        return target;
    }

    Moments moments() {
        return new Moments(firstMoment, secondMoment, steps);
    }

    void adapt(double entropy, double learningRate) {
        double gradient = weight * (entropy - target);
        firstMoment = BETA1 * firstMoment + (1 - BETA1) * gradient;
        secondMoment = BETA2 * secondMoment + (1 - BETA2) * gradient * gradient;
        steps++;
        double step = firstMoment
                / (1 - StrictMath.pow(BETA1, steps))
                / (Math.sqrt(secondMoment / (1 - StrictMath.pow(BETA2, steps))) + config.eps());
        weight = Math.clamp(weight * StrictMath.exp(-learningRate * step), PpoConfig.MIN_ADAPTIVE_ENTROPY_COEF, 1);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(config.entropyCoef(), weight, firstMoment, secondMoment, steps));
    }

    /** If {@code rl.ppo.entropy_coef} was changed for the resume, the weight starts again from the new value. */
    @Override
    public void load(Checkpoint checkpoint) {
        double[] saved = checkpoint.doubles(STATE, 5);
        if (saved[0] != config.entropyCoef()) return;
        weight = saved[1];
        firstMoment = saved[2];
        secondMoment = saved[3];
        steps = saved[4];
    }
}
