package dev.canter.policy.distribution;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.spec.NetworkSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The distribution of a whole action, for one row of an action head's outputs at a time. For one thread. */
public final class ActionDistribution {
    private final Part[] parts;
    private final int keptWidth;

    public ActionDistribution(NetworkSpec network, Parameters parameters) {
        ActionSpace space = network.environment().actions();
        int maskGroup = network.environment().observations().find(ObservationSpace.ACTION_MASK);
        List<Part> all = new ArrayList<>();
        int column = 0;
        for (int decision = 0; decision < space.discreteWidth(); decision++) {
            all.add(new Categorical(space, decision, column, maskGroup));
            column += space.choices().get(decision);
        }
        if (space.continuousWidth() > 0) {
            all.add(new Gaussian(network.gaussian(), space.continuousWidth(), column, parameters));
        }
        parts = all.toArray(Part[]::new);
        keptWidth = Samples.distributionWidth(space);
    }

    /** Call before the first row of a batch, as weights may have changed. */
    public void beginBatch() {
        for (Part part : parts) part.beginBatch();
    }

    /** Takes the distribution of one row, which belongs to {@code slot}. */
    public void read(Matrix outputs, int row, Samples samples, int slot) {
        for (Part part : parts) part.read(outputs, row, samples, slot);
    }

    /**
     * Stores a draw in the slot, or with no generator the most likely action, and what learning needs to know of it.
     */
    public void choose(Samples samples, int slot, @Nullable RandomGenerator random) {
        for (Part part : parts) part.choose(samples.actions(), slot, random);
        samples.logProbabilities()[slot] = logProbability(samples, slot);
        if (samples.distributions().length > 0) {
            for (Part part : parts) part.keep(samples.distributions(), slot * keptWidth);
        }
    }

    /** Makes a slot's action the previous action of its successor. */
    public void passActionOn(Samples samples, int slot) {
        int offset = samples.successor(slot) * samples.stateSize();
        for (Part part : parts) part.encode(samples.actions(), slot, samples.states(), offset);
    }

    /** Rounded as it is stored, so that unchanged weights give a ratio of exactly 1. */
    public float logProbability(Samples samples, int slot) {
        double sum = 0;
        for (Part part : parts) sum += part.logProbability(samples.actions(), slot);
        return (float) sum;
    }

    public double entropy() {
        double sum = 0;
        for (Part part : parts) sum += part.entropy();
        return sum;
    }

    /** The KL divergence from the distribution kept in the slot. */
    public double divergence(Samples samples, int slot) {
        double sum = 0;
        for (Part part : parts) sum += part.divergenceFrom(samples.distributions(), slot * keptWidth);
        return sum;
    }

    /** Writes to a row the gradient of {@code logWeight * logProbability + entropyWeight * entropy}. */
    public void backward(
            Samples samples,
            int slot,
            double logWeight,
            double entropyWeight,
            Matrix gradient,
            int row,
            Gradients gradients) {
        for (Part part : parts) {
            part.backward(samples.actions(), slot, logWeight, entropyWeight, gradient, row, gradients);
        }
    }
}
