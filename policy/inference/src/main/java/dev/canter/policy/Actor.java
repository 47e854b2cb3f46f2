package dev.canter.policy;

import dev.canter.env.space.Actions;
import java.util.random.RandomGenerator;

/**
 * Runs a policy on one thread, without allocating. It reads observations from the slots of a {@link Samples} and writes
 * its results to the same slots. A slot's result does not depend on the others in the batch.
 *
 * <p>The methods that choose an action also write the next recurrent state to the slot's {@linkplain Samples#link
 * successor}. {@link #value} does not.
 */
public interface Actor {
    /**
     * Draws an action for the observation in each of the first {@code count} of {@code slots}, and stores it there with
     * its log-probability. Slot {@code slots[i]} draws from {@code random[i]}.
     */
    void sample(Samples samples, int[] slots, int count, RandomGenerator[] random);

    /** Stores the most likely action in each slot. */
    void chooseGreedily(Samples samples, int[] slots, int count);

    /** As {@link #sample}, and stores each slot's value too. */
    void sampleAndValue(Samples samples, int[] slots, int count, RandomGenerator[] random);

    /** Stores the value of each slot's observation. */
    void value(Samples samples, int[] slots, int count);

    /** Copies a slot's action to a row of {@code actions}, rescaled and clamped as the environment takes it. */
    void deliver(Samples samples, int slot, Actions actions, int row);
}
