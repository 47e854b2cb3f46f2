package dev.canter.policy.distribution;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import dev.canter.policy.Samples;
import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One discrete decision. Options that the mask rules out have no probability and get no gradient. */
final class Categorical implements Part {
    private final int decision;
    private final int decisions;
    private final int firstColumn;
    private final int maskGroup;
    private final double[] probabilities;
    private final double[] logs;
    private double entropy;
    private int likeliest;

    /**
     * One decision, whose logits start at a column.
     *
     * @param maskGroup the position of the action mask among the observation groups, or -1
     */
    Categorical(ActionSpace space, int decision, int firstColumn, int maskGroup) {
        this.decision = decision;
        this.decisions = space.discreteWidth();
        this.firstColumn = firstColumn;
        this.maskGroup = maskGroup;
        probabilities = new double[space.choices().get(decision)];
        logs = new double[probabilities.length];
    }

    @Override
    public void read(Matrix outputs, int row, Samples samples, int slot) {
        int first = outputs.index(row, firstColumn);
        for (int i = 0; i < logs.length; i++) logs[i] = outputs.data()[first + i];
        if (maskGroup >= 0) applyMask(samples.observations(), slot);
        // Without branches, as which option leads cannot be predicted.
        double largest = logs[0];
        likeliest = 0;
        for (int i = 1; i < logs.length; i++) {
            int leads = (int) (Double.doubleToRawLongBits(largest - logs[i]) >> 63);
            likeliest += (i - likeliest) & leads;
            largest = Math.max(largest, logs[i]);
        }
        probabilities[likeliest] = 1;
        double total = 1;
        for (int other = 1; other < logs.length; other++) {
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

    private void applyMask(Observations observations, int slot) {
        byte[] legal = observations.bytes(maskGroup);
        int first = slot * observations.width(maskGroup) + firstColumn;
        for (int i = 0; i < logs.length; i++) {
            if (legal[first + i] == 0) logs[i] = Double.NEGATIVE_INFINITY;
        }
    }

    @Override
    public void choose(Actions actions, int slot, @Nullable RandomGenerator random) {
        actions.discrete()[slot * decisions + decision] = random == null ? likeliest : draw(random.nextDouble());
    }

    private int draw(double uniform) {
        double rest = uniform;
        for (int i = 0; i < probabilities.length; i++) {
            rest -= probabilities[i];
            if (rest < 0) return i;
        }
        // Rounding left a sliver; the likeliest option is sure to be legal.
        return likeliest;
    }

    @Override
    public double logProbability(Actions actions, int slot) {
        return logs[actions.discrete()[slot * decisions + decision]];
    }

    @Override
    public double entropy() {
        return entropy;
    }

    @Override
    public void encode(Actions actions, int slot, float[] states, int offset) {
        Arrays.fill(states, offset + firstColumn, offset + firstColumn + logs.length, 0);
        states[offset + firstColumn + actions.discrete()[slot * decisions + decision]] = 1;
    }

    @Override
    public void keep(float[] distributions, int offset) {
        for (int i = 0; i < logs.length; i++) distributions[offset + firstColumn + i] = (float) logs[i];
    }

    @Override
    public double divergenceFrom(float[] distributions, int offset) {
        double divergence = 0;
        for (int i = 0; i < logs.length; i++) {
            float kept = distributions[offset + firstColumn + i];
            if (kept != Float.NEGATIVE_INFINITY) divergence += FastMath.exp(kept) * (kept - (float) logs[i]);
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
        float[] out = gradient.data();
        int first = gradient.index(row, firstColumn);
        for (int i = 0; i < logs.length; i++) {
            double p = probabilities[i];
            out[first + i] = p == 0 ? 0 : (float) (-p * (logWeight + entropyWeight * (logs[i] + entropy)));
        }
        out[first + actions.discrete()[slot * decisions + decision]] += (float) logWeight;
    }
}
