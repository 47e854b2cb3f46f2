package dev.canter.policy.distribution;

import dev.canter.env.space.Actions;
import dev.canter.policy.Samples;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.spec.GaussianSpec;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The continuous values of an action, each normal and independent. */
final class Gaussian implements Part {
    private static final double HALF_LOG_TWO_PI = 0.9189385332046728;

    private final int firstColumn;
    private final boolean tanhMean;

    /** Absent where the head emits the spreads. */
    private final @Nullable Parameter spreads;

    private final float[] means;
    private final Deviation[] deviations;
    private double logStdSum;

    Gaussian(GaussianSpec spec, int width, int firstColumn, Parameters parameters) {
        this.firstColumn = firstColumn;
        tanhMean = spec.tanhMean();
        spreads = spec.spreadIsOutput() ? null : parameters.get(spec.parameter());
        means = new float[width];
        deviations = new Deviation[width];
        Arrays.setAll(deviations, _ -> new Deviation(spec));
    }

    @Override
    public void beginBatch() {
        if (spreads != null) readSpreads(spreads.values(), 0, 0);
    }

    @Override
    public void read(Matrix outputs, int row, Samples samples, int slot) {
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

    @Override
    public void choose(Actions actions, int slot, @Nullable RandomGenerator random) {
        for (int i = 0; i < means.length; i++) {
            actions.continuous()[slot * means.length + i] =
                    random == null ? means[i] : (float) (means[i] + deviations[i].value * random.nextGaussian());
        }
    }

    private double standardised(Actions actions, int slot, int i) {
        return ((double) actions.continuous()[slot * means.length + i] - means[i]) * deviations[i].inverse;
    }

    @Override
    public double logProbability(Actions actions, int slot) {
        double squares = 0;
        for (int i = 0; i < means.length; i++) {
            double z = standardised(actions, slot, i);
            squares += z * z;
        }
        return -0.5 * squares - logStdSum - means.length * HALF_LOG_TWO_PI;
    }

    @Override
    public double entropy() {
        return logStdSum + means.length * (0.5 + HALF_LOG_TWO_PI);
    }

    @Override
    public void encode(Actions actions, int slot, float[] states, int offset) {
        System.arraycopy(actions.continuous(), slot * means.length, states, offset + firstColumn, means.length);
    }

    @Override
    public void keep(float[] distributions, int offset) {
        for (int i = 0; i < means.length; i++) {
            distributions[offset + firstColumn + i] = means[i];
            distributions[offset + firstColumn + means.length + i] = deviations[i].log;
        }
    }

    @Override
    public double divergenceFrom(float[] distributions, int offset) {
        double divergence = 0;
        for (int i = 0; i < means.length; i++) {
            double gap = (distributions[offset + firstColumn + i] - means[i]) * deviations[i].inverse;
            double logRatio = distributions[offset + firstColumn + means.length + i] - deviations[i].log;
            divergence += 0.5 * (FastMath.exp(2 * logRatio) - 1 + gap * gap) - logRatio;
        }
        return divergence;
    }

    @Override
    public void backward(
            Actions actions,
            int slot,
            double logWeight,
            double entropyWeight,
            Matrix gradient,
            int row,
            Gradients gradients) {
        for (int i = 0; i < means.length; i++) {
            double z = standardised(actions, slot, i);
            double ofMean = logWeight * z * deviations[i].inverse;
            gradient.set(row, firstColumn + i, (float) (tanhMean ? ofMean * (1 - means[i] * means[i]) : ofMean));
            float ofSpread = (float) ((logWeight * (z * z - 1) + entropyWeight) * deviations[i].slope);
            if (spreads == null) {
                gradient.set(row, firstColumn + means.length + i, ofSpread);
            } else {
                Matrix sums = gradients.of(spreads);
                sums.set(0, i, sums.get(0, i) + ofSpread);
            }
        }
    }
}
