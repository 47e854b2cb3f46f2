package dev.canter.policy.distribution;

import dev.canter.env.space.Observations;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The softmax distribution of one discrete decision, as a part of an {@link ActionDistribution}. Options that the
 * action mask rules out have no probability and get no gradient.
 */
final class Categorical {
    /** The column of its first option: in the head's outputs, the mask, a stored distribution and a previous action. */
    final int firstColumn;

    /** The index of the action mask among the observation groups, or -1 if there is none. */
    private final int maskGroup;

    private final double[] probabilities;

    /** The log-probabilities; during {@link #read}, the logits. */
    private final double[] logs;

    private double entropy;
    private int likeliest;

    Categorical(int firstColumn, int options, int maskGroup) {
        this.firstColumn = firstColumn;
        this.maskGroup = maskGroup;
        probabilities = new double[options];
        logs = new double[options];
    }

    void read(Matrix outputs, int row, Observations observations, int slot) {
        int first = outputs.index(row, firstColumn);
        if (logs.length == 2 && maskGroup < 0) {
            readBinary(outputs.data()[first], outputs.data()[first + 1]);
            return;
        }
        for (int i = 0; i < logs.length; i++) logs[i] = outputs.data()[first + i];
        if (maskGroup >= 0) applyMask(observations, slot);
        // Sign bits stand in for branches here, because the processor cannot predict which logit is the largest.
        double largest = logs[0];
        likeliest = 0;
        for (int i = 1; i < logs.length; i++) {
            int allOnesIfLarger = (int) (Double.doubleToRawLongBits(largest - logs[i]) >> 63);
            likeliest += (i - likeliest) & allOnesIfLarger;
            largest = Math.max(largest, logs[i]);
        }
        probabilities[likeliest] = 1;
        double total = 1;
        for (int other = 1; other < logs.length; other++) {
            // Visits every option except the likeliest, whose exponential is known to be 1.
            int i = other + ((other - likeliest - 1) >> 31);
            probabilities[i] = logs[i] == Double.NEGATIVE_INFINITY ? 0 : FastMath.exp(logs[i] - largest);
            total += probabilities[i];
        }
        double logTotal = largest + FastMath.log(total);
        double scale = 1 / total;
        entropy = 0;
        for (int i = 0; i < logs.length; i++) {
            probabilities[i] *= scale;
            logs[i] -= logTotal;
            if (probabilities[i] != 0) entropy -= probabilities[i] * logs[i];
        }
    }

    /** The same arithmetic for a yes-or-no decision, where starting the loops would take longer than running them. */
    private void readBinary(double first, double second) {
        likeliest = (int) (Double.doubleToRawLongBits(first - second) >>> 63);
        double odds = FastMath.exp(-Math.abs(first - second));
        double logTotal = Math.max(first, second) + FastMath.log(1 + odds);
        double scale = 1 / (1 + odds);
        probabilities[likeliest] = scale;
        probabilities[1 - likeliest] = odds * scale;
        logs[0] = first - logTotal;
        logs[1] = second - logTotal;
        entropy = 0;
        if (probabilities[0] != 0) entropy -= probabilities[0] * logs[0];
        if (probabilities[1] != 0) entropy -= probabilities[1] * logs[1];
    }

    private void applyMask(Observations observations, int slot) {
        byte[] legal = observations.bytes(maskGroup);
        int first = slot * observations.width(maskGroup) + firstColumn;
        for (int i = 0; i < logs.length; i++) {
            if (legal[first + i] == 0) logs[i] = Double.NEGATIVE_INFINITY;
        }
    }

    int choose(@Nullable RandomGenerator random) {
        if (random == null) return likeliest;
        double rest = random.nextDouble();
        for (int i = 0; i < probabilities.length; i++) {
            rest -= probabilities[i];
            if (rest < 0) return i;
        }
        // Rounding made the probabilities add up to less than the draw. The likeliest option is sure to be legal.
        return likeliest;
    }

    double logProbability(int option) {
        return logs[option];
    }

    double entropy() {
        return entropy;
    }

    void store(float[] distributions, int offset) {
        for (int i = 0; i < logs.length; i++) distributions[offset + firstColumn + i] = (float) logs[i];
    }

    double divergence(float[] distributions, int offset) {
        double divergence = 0;
        for (int i = 0; i < logs.length; i++) {
            float oldLog = distributions[offset + firstColumn + i];
            if (oldLog != Float.NEGATIVE_INFINITY) divergence += FastMath.exp(oldLog) * (oldLog - (float) logs[i]);
        }
        return divergence;
    }

    void backward(int chosen, double logWeight, double entropyWeight, Matrix gradient, int row) {
        float[] out = gradient.data();
        int first = gradient.index(row, firstColumn);
        for (int i = 0; i < logs.length; i++) {
            double p = probabilities[i];
            out[first + i] = p == 0 ? 0 : (float) (-p * (logWeight + entropyWeight * (logs[i] + entropy)));
        }
        out[first + chosen] += (float) logWeight;
    }
}
