package dev.canter.policy.compute;

import dev.canter.policy.checkpoint.Resumable;

/**
 * Trains one policy with Adam. It owns the gradient and Adam's moments, and saves the moments with the resume state.
 * One thread calls it, and all ranks make the same calls.
 */
public interface GradientEngine extends Resumable {
    /** Starts an update on the first {@code count} of {@code slots}, in which {@code rule} decides each step. */
    void beginUpdate(int[] slots, int count, StepRule rule);

    /**
     * Computes the gradient of the losses on a minibatch, sums it over all ranks, and takes a step if it is finite. A
     * device may only queue this work, and call the rule later.
     *
     * @param allSamples the size of the minibatch on all ranks together
     */
    void learnFrom(Minibatch batch, double allSamples);

    /** Returns when all steps are taken, and the rule has been called for each minibatch in turn. */
    default void endUpdate() {}

    /** The statistics of a loss on this rank. The same object is refilled before each call of the rule. */
    LossTotals totals(Loss loss);

    /** Copies the values of a one-dimensional parameter, such as a bias, from the device. */
    void readVector(String parameter, float[] into);

    /** Replaces the values of a one-dimensional parameter. Adam's moments stay as they are. */
    void writeVector(String parameter, float[] values);
}
