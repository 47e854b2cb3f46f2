package dev.canter.policy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.StateLayout;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Storage for the steps of a rollout, in numbered slots. A slot holds an observation, the recurrent state, and what an
 * {@link Actor} computed from them: the action, its log-probability and the value. Threads may work on different slots
 * at once.
 */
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
     * @param keepsDistributions whether to store each action's whole distribution, which an exact KL divergence needs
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

    /**
     * The floats that store one distribution: a log-probability for each discrete option, then the means of the
     * continuous values, then their log standard deviations.
     */
    public static int distributionWidth(ActionSpace actions) {
        return actions.options() + 2 * actions.continuousWidth();
    }

    public int slots() {
        return values.length;
    }

    /** The observations as the environment gave them, not normalised. */
    public Observations observations() {
        return observations;
    }

    /** The actions as they were drawn, neither rescaled nor clamped. */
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

    /** For each slot, the recurrent state that its step starts from, laid out as {@link StateLayout} describes. */
    public float[] states() {
        return states;
    }

    /** The floats of one state; 0 for a policy with neither memory nor a previous action as input. */
    public int stateSize() {
        return stateSize;
    }

    /** Sets the slot to which acting on {@code slot} writes the next state. By default that is the slot itself. */
    public void link(int slot, int successor) {
        if (stateSize > 0) successors[slot] = successor;
    }

    /** The slot that was set with {@link #link}. Call it only if {@link #stateSize} is above 0. */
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

    /** For each slot, the outputs of the frozen encoders. Acting stores them so that learning need not repeat them. */
    public float[] features() {
        return features;
    }

    public int featureWidth() {
        return featureWidth;
    }
}
