package dev.canter.policy.distribution;

import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Independent normal distributions for the continuous values of an {@link ActionDistribution}, of which there may be
 * none. Its methods take an action as an array and the index {@code at} of the action's first value.
 */
final class Gaussian {
    private static final double HALF_LOG_TWO_PI = 0.9189385332046728;

    /** The column of the first mean, in the head's outputs and in a stored distribution. The logits come before it. */
    private final int firstColumn;

    private final boolean tanhMean;

    /** Null if the spreads are outputs of the head, where they follow the means. */
    private final @Nullable Parameter spreads;

    private final float[] means;
    private final StandardDeviation[] deviations;
    private double logStdSum;

    Gaussian(NetworkSpec network, Parameters parameters) {
        GaussianSpec spec = network.gaussian();
        firstColumn = network.environment().actions().options();
        tanhMean = spec.tanhMean();
        spreads = network.hasFreeSpreads() ? parameters.get(spec.parameter()) : null;
        means = new float[network.environment().actions().continuousWidth()];
        deviations = new StandardDeviation[means.length];
        Arrays.setAll(deviations, i -> new StandardDeviation(spec));
    }

    void beginBatch() {
        if (spreads != null) readSpreads(spreads.values(), 0, 0);
    }

    void read(Matrix outputs, int row) {
        for (int i = 0; i < means.length; i++) {
            float output = outputs.get(row, firstColumn + i);
            means[i] = tanhMean ? (float) (1 - 2 / (FastMath.exp(2.0 * output) + 1)) : output;
        }
        if (spreads == null) readSpreads(outputs, row, firstColumn + means.length);
    }

    private void readSpreads(Matrix from, int row, int column) {
        logStdSum = 0;
        for (int i = 0; i < means.length; i++) {
            deviations[i].set(from.get(row, column + i));
            logStdSum += deviations[i].log;
        }
    }

    void choose(float[] action, int at, @Nullable RandomGenerator random) {
        for (int i = 0; i < means.length; i++) {
            action[at + i] =
                    random == null ? means[i] : (float) (means[i] + deviations[i].value * random.nextGaussian());
        }
    }

    double logProbability(float[] action, int at) {
        double squares = 0;
        for (int i = 0; i < means.length; i++) {
            double z = zScore(action[at + i], i);
            squares += z * z;
        }
        return -0.5 * squares - logStdSum - means.length * HALF_LOG_TWO_PI;
    }

    private double zScore(double value, int i) {
        return (value - means[i]) * deviations[i].inverse;
    }

    double entropy() {
        return logStdSum + means.length * (0.5 + HALF_LOG_TWO_PI);
    }

    void store(float[] distributions, int offset) {
        for (int i = 0; i < means.length; i++) {
            distributions[offset + firstColumn + i] = means[i];
            distributions[offset + firstColumn + means.length + i] = deviations[i].log;
        }
    }

    double divergence(float[] distributions, int offset) {
        double divergence = 0;
        for (int i = 0; i < means.length; i++) {
            double gap = (distributions[offset + firstColumn + i] - means[i]) * deviations[i].inverse;
            double logRatio = distributions[offset + firstColumn + means.length + i] - deviations[i].log;
            divergence += 0.5 * (FastMath.exp(2 * logRatio) - 1 + gap * gap) - logRatio;
        }
        return divergence;
    }

    void backward(
            float[] action, int at, double logWeight, double entropyWeight, Matrix out, int row, Gradients gradients) {
        for (int i = 0; i < means.length; i++) {
            double z = zScore(action[at + i], i);
            double ofMean = logWeight * z * deviations[i].inverse;
            out.set(row, firstColumn + i, (float) (tanhMean ? ofMean * (1 - means[i] * means[i]) : ofMean));
            float ofSpread = (float) ((logWeight * (z * z - 1) + entropyWeight) * deviations[i].slope);
            if (spreads == null) {
                out.set(row, firstColumn + means.length + i, ofSpread);
            } else {
                Matrix sums = gradients.of(spreads);
                sums.set(0, i, sums.get(0, i) + ofSpread);
            }
        }
    }
}
