package dev.canter.policy.ppo;

import dev.canter.policy.Collective;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.GaussianSpec;
import java.util.Arrays;
import java.util.Optional;

/**
 * Narrows the noise of a continuous action to the range that pays, when that is a small part of what is being tried.
 * Gradient steps would take millions of samples for it, as nearly every draw misses that range.
 *
 * <p>It is a step of the cross-entropy method. Draws that did better than the critic expected are weighted by their
 * squared TD error. If they are a minority and lie close together, beyond what chance explains, the distribution takes
 * their mean and deviation. All is measured in deviations of the noise, so the action's unit plays no part.
 */
final class NoiseNarrowing implements Resumable {
    private static final String STATE = "optimizer.noise_narrowing";

    /**
     * Good surprises must outweigh bad ones by this much, as they do around a narrow peak. A cost for large actions
     * gives the opposite, and must not end exploration before a distant goal is found.
     */
    private static final double MIN_SKEW = 1.5;

    /** The limit on the good draws' variance plus half their squared mean. A slope or a step lies beyond it. */
    private static final double MAX_SPREAD = 0.75;

    /** The least log-likelihood ratio against the noise as it is. Chance reaches it about once in 100,000 times. */
    private static final double MIN_EVIDENCE = 10;

    /** What is left of earlier rollouts' evidence after each update. */
    private static final double DECAY = 0.8;

    /** A draw whose log-deviation was this much above the present one comes from before a narrowing. */
    private static final double STALE = 0.1;

    // The layout of the sums. The weighted draws and their squares follow, for one action value after another.
    private static final int GOOD = 0;
    private static final int GOOD_SQUARED = 1;
    private static final int BAD = 2;
    private static final int DRAWS = 3;

    private final Experience experience;
    private final Collective ranks;
    private final Matrix logDeviations;
    private final Matrix biases;
    private final float minLogDeviation;
    private final int firstColumn;
    private final int width;
    private final double[] sums;
    private double removedEntropy;

    private NoiseNarrowing(NetworkPolicy policy, Dense head, Experience experience, Collective ranks) {
        this.experience = experience;
        this.ranks = ranks;
        logDeviations =
                policy.parameters().get(policy.spec().gaussian().parameter()).values();
        biases = policy.parameters().get(head.name() + ".bias").values();
        minLogDeviation = policy.spec().gaussian().minSpread();
        firstColumn = policy.spec().environment().actions().options();
        width = policy.spec().environment().actions().continuousWidth();
        sums = new double[DRAWS + 2 * width];
    }

    /** Empty unless the means are plain outputs of a linear head, and the log-deviations are parameters. */
    static Optional<NoiseNarrowing> of(
            NetworkPolicy policy, PpoConfig config, Experience experience, Collective ranks) {
        GaussianSpec gaussian = policy.spec().gaussian();
        boolean applies = config.narrowNoise()
                && !config.useAdaptiveEntropyPen()
                && policy.spec().hasFreeSpreads()
                && gaussian.exponential()
                && !gaussian.softplus()
                && !gaussian.tanhMean()
                && experience.samples().distributions().length > 0;
        return applies
                        && policy.spec().actor().actionHead() instanceof Dense head
                        && head.activation() == Activation.NONE
                ? Optional.of(new NoiseNarrowing(policy, head, experience, ranks))
                : Optional.empty();
    }

    /** Adds the evidence of a rollout. Call it before the weights change. */
    void observe(int[] slots, int count) {
        float[] errors = experience.tdErrors();
        double[] total = {0, count};
        for (int i = 0; i < count; i++) total[0] += errors[slots[i]];
        ranks.sum(total);
        double meanError = total[0] / total[1];

        double[] added = new double[sums.length];
        for (int i = 0; i < count; i++) add(slots[i], errors[slots[i]] - meanError, added);
        ranks.sum(added);
        if (!Arrays.stream(added).allMatch(Double::isFinite)) return;
        for (int i = 0; i < sums.length; i++) {
            sums[i] = sums[i] * (i == GOOD_SQUARED ? DECAY * DECAY : DECAY) + added[i];
        }
    }

    private void add(int slot, double error, double[] to) {
        Samples samples = experience.samples();
        float[] kept = samples.distributions();
        int means = slot * (firstColumn + 2 * width) + firstColumn;
        int logs = means + width;
        for (int i = 0; i < width; i++) {
            if (kept[logs + i] > logDeviations.get(0, i) + STALE) return;
        }
        double weight = error * error;
        if (error <= 0) {
            to[BAD] += weight;
            return;
        }
        to[GOOD] += weight;
        to[GOOD_SQUARED] += weight * weight;
        for (int i = 0; i < width; i++) {
            float drawn = samples.actions().continuous()[slot * width + i];
            double z = (drawn - kept[means + i]) * FastMath.exp(-kept[logs + i]);
            to[DRAWS + 2 * i] += weight * z;
            to[DRAWS + 2 * i + 1] += weight * z * z;
        }
    }

    /** Narrows each action value for which the evidence suffices. */
    void apply() {
        if (!(sums[GOOD] > MIN_SKEW * sums[BAD])) return;
        double draws = sums[GOOD] * sums[GOOD] / sums[GOOD_SQUARED];
        boolean narrowed = false;
        for (int i = 0; i < width; i++) {
            double mean = sums[DRAWS + 2 * i] / sums[GOOD];
            double variance = sums[DRAWS + 2 * i + 1] / sums[GOOD] - mean * mean;
            double evidence = (draws - 1) / 2 * (variance - 1 - StrictMath.log(variance));
            if (variance > 0 && variance + mean * mean / 2 < MAX_SPREAD && evidence > MIN_EVIDENCE) {
                // One more draw of the present noise keeps a few lucky ones from narrowing it too far.
                narrow(i, mean, (draws * variance + 1) / (draws + 1));
                narrowed = true;
            }
        }
        if (narrowed) Arrays.fill(sums, 0);
    }

    private void narrow(int value, double mean, double variance) {
        float before = logDeviations.get(0, value);
        float after = Math.max(minLogDeviation, before + (float) StrictMath.log(variance) / 2);
        int column = firstColumn + value;
        biases.set(0, column, biases.get(0, column) + (float) (mean * FastMath.exp(before)));
        logDeviations.set(0, value, after);
        removedEntropy += before - after;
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
