package dev.canter.policy.compute;

import dev.canter.policy.checkpoint.Resumable;
import java.util.Optional;

/**
 * Trains one policy with Adam. It owns the gradient and Adam's moments, and saves the moments with the resume state.
 * One thread calls it, and all ranks make the same calls. Each {@link #gradient} is followed by either {@link #step} or
 * {@link #discard}.
 */
public interface GradientEngine extends Resumable {
    /** Says that the experience holds a new rollout, so that a device can copy it once for all minibatches. */
    default void beginUpdate() {}

    /**
     * Computes the gradient of the losses on a minibatch, sums it over all ranks, and returns its norm.
     *
     * @param scale the factor on each sample's loss; see {@link LossBatch#scale}
     */
    double gradient(Minibatch batch, double scale);

    /** The statistics of a loss on this rank. Every call of {@link #gradient} refills the same object. */
    LossTotals totals(Loss loss);

    /** Takes one step of Adam with the gradient multiplied by {@code gradientScale}. */
    void step(double gradientScale, double learningRate);

    /** Drops a gradient whose norm is not finite, and returns the name of the first parameter where it is not. */
    Optional<String> discard();

    /** Copies the values of a one-dimensional parameter, such as a bias, from the device. */
    void readVector(String parameter, float[] into);

    /** Replaces the values of a one-dimensional parameter. Adam's moments stay as they are. */
    void writeVector(String parameter, float[] values);
}
