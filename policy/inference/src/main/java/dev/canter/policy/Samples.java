package dev.canter.policy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.StateLayout;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbered slots, each with what a policy saw and what it made of it. Threads may work on different slots at once. */
public final class Samples {
    private final Observations observations;
    private final Actions actions;
    private final float[] logProbabilities;
    private final float[] values;
    private final float[] distributions;
    private final int stateSize;
    private final float[] states;
    private final int[] successors;
    private final int featureWidth;
    private final float[] features;

    /**
     * Allocates the slots.
     *
     * @param keepsDistributions whether to keep the whole distribution of each action, for an exact divergence
     */
    public Samples(NetworkSpec network, int slots, boolean keepsDistributions) {
        observations = new Observations(network.environment().observations(), slots);
        actions = new Actions(network.environment().actions(), slots);
        logProbabilities = new float[slots];
        values = new float[slots];
        distributions =
                allocate(slots, keepsDistributions ? distributionWidth(actions.space()) : 0, "action distributions");
        stateSize = network.state().size();
        states = allocate(slots, stateSize, "recurrent states");
        successors = IntStream.range(0, stateSize > 0 ? slots : 0).toArray();
        featureWidth = network.cachedFeatures();
        features = allocate(slots, featureWidth, "frozen features");
    }

    private static float[] allocate(int slots, int width, String what) {
        long values = (long) slots * width;
        if (values <= Observations.MAX_VALUES) return new float[(int) values];
        throw new BadInputException(slots + " " + what + " are " + values + " values, but an array holds "
                + Observations.MAX_VALUES + "; use fewer environments or steps");
    }

    /** An upper bound on the bytes of one slot. */
    public static long bytesPerSlot(NetworkSpec network) {
        ActionSpace actions = network.environment().actions();
        return network.environment().observations().bytesPerRow()
                + 4L
                        * (actions.continuousWidth()
                                + actions.discreteWidth()
                                + 3L
                                + distributionWidth(actions)
                                + network.state().size()
                                + network.cachedFeatures());
    }

    /** A log-probability for each discrete option, then a mean and a log-deviation for each continuous value. */
    public static int distributionWidth(ActionSpace actions) {
        return actions.options() + 2 * actions.continuousWidth();
    }

    public int slots() {
        return values.length;
    }

    /** Raw, as the environment gave them. */
    public Observations observations() {
        return observations;
    }

    /** As drawn: neither rescaled nor bounded. */
    public Actions actions() {
        return actions;
    }

    public float[] logProbabilities() {
        return logProbabilities;
    }

    public float[] values() {
        return values;
    }

    /** {@link #distributionWidth} values for each slot, or none if they are not kept. */
    public float[] distributions() {
        return distributions;
    }

    /** For each slot, the {@link StateLayout} that its step starts from. */
    public float[] states() {
        return states;
    }

    /** The floats of one state; 0 for a policy that remembers nothing. */
    public int stateSize() {
        return stateSize;
    }

    /** Says where acting on {@code slot} leaves the next state. Until then, it replaces the slot's own. */
    public void link(int slot, int successor) {
        if (stateSize > 0) successors[slot] = successor;
    }

    /** Only for a policy with a state. */
    public int successor(int slot) {
        return successors[slot];
    }

    /** Makes a slot the start of an episode: no memory and no previous action. */
    public void clearState(int slot) {
        Arrays.fill(states, slot * stateSize, (slot + 1) * stateSize, 0);
    }

    public void copyState(int fromSlot, int toSlot) {
        System.arraycopy(states, fromSlot * stateSize, states, toSlot * stateSize, stateSize);
    }

    /** For each slot, what the frozen encoders made of it while acting. */
    public float[] features() {
        return features;
    }

    public int featureWidth() {
        return featureWidth;
    }
}
