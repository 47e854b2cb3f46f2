package dev.canter.policy.distribution;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.StateLayout;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of a whole action: a {@link Categorical} for each discrete decision and a {@link Gaussian} over the
 * continuous values, all independent. It holds the distribution of one sample at a time: {@link #read} takes a row of
 * the action head's outputs, and the other methods refer to that row. For one thread.
 */
public final class ActionDistribution {
    private final Categorical[] decisions;
    private final Gaussian gaussian;
    private final int options;
    private final int continuousWidth;
    private final int storedWidth;

    public ActionDistribution(NetworkSpec network, Parameters parameters) {
        ActionSpace space = network.environment().actions();
        int maskGroup = network.environment().observations().find(ObservationSpace.ACTION_MASK);
        decisions = new Categorical[space.discreteWidth()];
        for (int i = 0, column = 0; i < decisions.length; i++) {
            decisions[i] = new Categorical(column, space.choices().get(i), maskGroup);
            column += space.choices().get(i);
        }
        gaussian = new Gaussian(network, parameters);
        options = space.options();
        continuousWidth = space.continuousWidth();
        storedWidth = Samples.distributionWidth(space);
    }

    /** Reads the parameters that all rows share. Call it before each batch, because the weights may have changed. */
    public void beginBatch() {
        gaussian.beginBatch();
    }

    /** Takes the distribution from one row of the head's outputs, with the action mask that {@code slot} holds. */
    public void read(Matrix outputs, int row, Samples samples, int slot) {
        for (Categorical decision : decisions) decision.read(outputs, row, samples.observations(), slot);
        if (continuousWidth > 0) gaussian.read(outputs, row);
    }

    /**
     * Draws an action, or takes the most likely one if {@code random} is null. Stores it in the slot, with its
     * log-probability and, if the samples keep them, the whole distribution.
     */
    public void choose(Samples samples, int slot, @Nullable RandomGenerator random) {
        Actions actions = samples.actions();
        for (int i = 0; i < decisions.length; i++) {
            actions.discrete()[slot * decisions.length + i] = decisions[i].choose(random);
        }
        gaussian.choose(actions.continuous(), slot * continuousWidth, random);
        samples.logProbabilities()[slot] = logProbability(samples, slot);
        if (samples.distributions().length == 0) return;
        for (Categorical decision : decisions) decision.store(samples.distributions(), slot * storedWidth);
        gaussian.store(samples.distributions(), slot * storedWidth);
    }

    /** Writes a slot's action into its successor's state as the previous action, as {@link StateLayout} describes. */
    public void storeAsPreviousAction(Samples samples, int slot) {
        float[] states = samples.states();
        int first = samples.successor(slot) * samples.stateSize();
        Arrays.fill(states, first, first + options, 0);
        for (int i = 0; i < decisions.length; i++) {
            states[first + decisions[i].firstColumn + chosen(samples, slot, i)] = 1;
        }
        float[] continuous = samples.actions().continuous();
        System.arraycopy(continuous, slot * continuousWidth, states, first + options, continuousWidth);
    }

    /**
     * The log-probability of the slot's action. It is rounded to a float like the stored one, so that unchanged weights
     * give a probability ratio of exactly 1.
     */
    public float logProbability(Samples samples, int slot) {
        double sum = 0;
        for (int i = 0; i < decisions.length; i++) sum += decisions[i].logProbability(chosen(samples, slot, i));
        if (continuousWidth > 0) {
            sum += gaussian.logProbability(samples.actions().continuous(), slot * continuousWidth);
        }
        return (float) sum;
    }

    public double entropy() {
        double sum = 0;
        for (Categorical decision : decisions) sum += decision.entropy();
        return continuousWidth > 0 ? sum + gaussian.entropy() : sum;
    }

    /** The divergence KL(old, this), where old is the distribution that {@link #choose} stored in the slot. */
    public double divergence(Samples samples, int slot) {
        double sum = 0;
        for (Categorical decision : decisions) sum += decision.divergence(samples.distributions(), slot * storedWidth);
        return sum + gaussian.divergence(samples.distributions(), slot * storedWidth);
    }

    /**
     * Differentiates {@code logWeight * logProbability + entropyWeight * entropy}. The gradient of the head's outputs
     * is written to a row of {@code gradient}, and that of a spread parameter is added to {@code gradients}.
     */
    public void backward(
            Samples samples,
            int slot,
            double logWeight,
            double entropyWeight,
            Matrix gradient,
            int row,
            Gradients gradients) {
        for (int i = 0; i < decisions.length; i++) {
            decisions[i].backward(chosen(samples, slot, i), logWeight, entropyWeight, gradient, row);
        }
        if (continuousWidth == 0) return;
        float[] continuous = samples.actions().continuous();
        gaussian.backward(continuous, slot * continuousWidth, logWeight, entropyWeight, gradient, row, gradients);
    }

    private int chosen(Samples samples, int slot, int decision) {
        return samples.actions().discrete()[slot * decisions.length + decision];
    }
}
