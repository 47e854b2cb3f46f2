package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.Optional;

/**
 * Narrows the exploration noise of a continuous action when only a small part of the explored range is rewarded.
 * Gradient steps would need millions of samples for that, because nearly every draw misses that part.
 *
 * <p>This is one step of the cross-entropy method. A draw is <em>good</em> if its TD error is above the rollout's mean,
 * and it is weighted by the square of the difference. If the good draws are a minority and lie closer together than
 * chance explains, the action's distribution takes their mean and deviation. Draws are measured in deviations of the
 * noise, so the unit of the action does not matter.
 */
final class NoiseNarrowing implements Resumable {
    private static final String STATE = "optimizer.noise_narrowing";

    /**
     * The good draws must have this many times the weight of the bad ones, as they do around a narrow peak of reward. A
     * cost for large actions gives the opposite skew, and must not end exploration before a distant goal is found.
     */
    private static final double MIN_SKEW = 1.5;

    /**
     * The limit on the good draws' variance plus half their squared mean. It is exceeded if the reward is a slope or a
     * step in the action, and not a peak.
     */
    private static final double MAX_SPREAD = 0.75;

    /** The least log-likelihood ratio against the current noise. Chance reaches it about once in 100,000 times. */
    private static final double MIN_EVIDENCE = 10;

    /** The factor on the sums of earlier rollouts at each update. */
    private static final double DECAY = 0.8;

    /** A draw whose log-deviation exceeds the current one by this much was made before a narrowing, and is ignored. */
    private static final double STALE_MARGIN = 0.1;

    // Indices into `sums`. From FIRST_MOMENT on, each action value has the weighted sums of its draws and their
    // squares.
    private static final int GOOD_WEIGHT = 0;
    private static final int GOOD_WEIGHT_SQUARED = 1;
    private static final int BAD_WEIGHT = 2;
    private static final int FIRST_MOMENT = 3;

    private final GradientEngine engine;
    private final Experience experience;
    private final Collective ranks;
    private final GaussianSpec gaussian;
    private final String biasName;

    // Copies of two parameters, which the engine owns.
    private final float[] logDeviations;
    private final float[] biases;

    /** The output of the action head that is the first mean. The logits of discrete actions come before it. */
    private final int firstMean;

    /** The number of continuous action values. */
    private final int width;

    private final double[] sums;
    private double removedEntropy;

    private NoiseNarrowing(
            NetworkSpec network, Dense head, GradientEngine engine, Experience experience, Collective ranks) {
        this.engine = engine;
        this.experience = experience;
        this.ranks = ranks;
        gaussian = network.gaussian();
        biasName = head.name() + ".bias";
        firstMean = network.environment().actions().options();
        width = network.environment().actions().continuousWidth();
        logDeviations = new float[width];
        biases = new float[head.outputs()];
        sums = new double[FIRST_MOMENT + 2 * width];
    }

    /** Empty unless narrowing is on, the means are outputs of a linear head and the log-deviations are parameters. */
    static Optional<NoiseNarrowing> of(
            NetworkSpec network, PpoConfig config, GradientEngine engine, Experience experience, Collective ranks) {
        GaussianSpec gaussian = network.gaussian();
        boolean applies = config.narrowNoise()
                && !config.useAdaptiveEntropyPen()
                && network.hasFreeSpreads()
                && gaussian.exponential()
                && !gaussian.softplus()
                && !gaussian.tanhMean()
                && experience.samples().distributions().length > 0;
        return applies && network.actor().actionHead() instanceof Dense head && head.activation() == Activation.NONE
                ? Optional.of(new NoiseNarrowing(network, head, engine, experience, ranks))
                : Optional.empty();
    }

    /** Adds the draws in the first {@code count} of {@code slots} to the sums. Call it before the weights change. */
    void observe(int[] slots, int count, ParallelFor pool) {
        engine.readVector(gaussian.parameter(), logDeviations);
        float[] errors = experience.tdErrors();
        double[] sumAndCount = {0, count};
        for (int i = 0; i < count; i++) sumAndCount[0] += errors[slots[i]];
        ranks.sum(sumAndCount);
        double meanError = sumAndCount[0] / sumAndCount[1];

        double[][] parts = new double[ParallelFor.partsFor((long) count * width)][];
        pool.runInParts(count, parts.length, (part, from, to) -> {
            parts[part] = new double[sums.length];
            for (int i = from; i < to; i++) addDraw(slots[i], errors[slots[i]] - meanError, parts[part]);
        });
        double[] rolloutSums = new double[sums.length];
        for (double[] part : parts) Arrays.setAll(rolloutSums, i -> rolloutSums[i] + part[i]);
        ranks.sum(rolloutSums);
        if (!Arrays.stream(rolloutSums).allMatch(Double::isFinite)) return;
        for (int i = 0; i < sums.length; i++) {
            sums[i] = sums[i] * (i == GOOD_WEIGHT_SQUARED ? DECAY * DECAY : DECAY) + rolloutSums[i];
        }
    }

    private void addDraw(int slot, double error, double[] rolloutSums) {
        Samples samples = experience.samples();
        float[] distributions = samples.distributions();
        int meansAt = slot * (firstMean + 2 * width) + firstMean;
        int logDeviationsAt = meansAt + width;
        for (int i = 0; i < width; i++) {
            if (distributions[logDeviationsAt + i] > logDeviations[i] + STALE_MARGIN) return;
        }
        double weight = error * error;
        if (error <= 0) {
            rolloutSums[BAD_WEIGHT] += weight;
            return;
        }
        rolloutSums[GOOD_WEIGHT] += weight;
        rolloutSums[GOOD_WEIGHT_SQUARED] += weight * weight;
        for (int i = 0; i < width; i++) {
            float drawn = samples.actions().continuous()[slot * width + i];
            double z = (drawn - distributions[meansAt + i]) * FastMath.exp(-distributions[logDeviationsAt + i]);
            rolloutSums[FIRST_MOMENT + 2 * i] += weight * z;
            rolloutSums[FIRST_MOMENT + 2 * i + 1] += weight * z * z;
        }
    }

    /** Narrows the noise of each action value for which there is enough evidence. Call it after the update. */
    void apply() {
        if (!(sums[GOOD_WEIGHT] > MIN_SKEW * sums[BAD_WEIGHT])) return;
        double effectiveDraws = sums[GOOD_WEIGHT] * sums[GOOD_WEIGHT] / sums[GOOD_WEIGHT_SQUARED];
        boolean narrowed = false;
        for (int i = 0; i < width; i++) {
            double mean = sums[FIRST_MOMENT + 2 * i] / sums[GOOD_WEIGHT];
            double variance = sums[FIRST_MOMENT + 2 * i + 1] / sums[GOOD_WEIGHT] - mean * mean;
            double evidence = (effectiveDraws - 1) / 2 * (variance - 1 - StrictMath.log(variance));
            if (variance > 0 && variance + mean * mean / 2 < MAX_SPREAD && evidence > MIN_EVIDENCE) {
                // Counting one more draw with the current variance of 1 keeps a few lucky ones from narrowing too far.
                narrow(i, mean, (effectiveDraws * variance + 1) / (effectiveDraws + 1));
                narrowed = true;
            }
        }
        if (narrowed) Arrays.fill(sums, 0);
    }

    /** Gives one action value a new mean and variance, both measured in deviations of its current noise. */
    private void narrow(int value, double mean, double variance) {
        engine.readVector(gaussian.parameter(), logDeviations);
        engine.readVector(biasName, biases);
        float before = logDeviations[value];
        logDeviations[value] = Math.max(gaussian.minSpread(), before + (float) StrictMath.log(variance) / 2);
        biases[firstMean + value] += (float) (mean * FastMath.exp(before));
        removedEntropy += before - logDeviations[value];
        engine.writeVector(gaussian.parameter(), logDeviations);
        engine.writeVector(biasName, biases);
    }

    /** By how much all narrowings of the run have lowered the entropy. */
    double removedEntropy() {
        return removedEntropy;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        double[] state = Arrays.copyOf(sums, sums.length + 1);
        state[sums.length] = removedEntropy;
        checkpoint.put(STATE, Tensor.of(state));
    }

    /** A run that was saved without narrowing starts with no evidence. */
    @Override
    public void load(Checkpoint checkpoint) {
        if (!checkpoint.tensors().containsKey(STATE)) return;
        double[] state = checkpoint.doubles(STATE, sums.length + 1);
        System.arraycopy(state, 0, sums, 0, sums.length);
        removedEntropy = state[sums.length];
    }
}
