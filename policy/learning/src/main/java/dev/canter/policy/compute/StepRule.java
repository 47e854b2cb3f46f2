package dev.canter.policy.compute;

import java.util.Optional;

/**
 * Decides how far a {@link GradientEngine} steps. It gets one call of {@link #accept} or {@link #reject} for each
 * minibatch.
 */
public interface StepRule {
    /**
     * Takes note of a finite gradient, and sets {@link #gradientScale} and {@link #learningRate} for its step.
     *
     * @param samples the size of the minibatch on this rank
     */
    void accept(int samples, double allSamples, double norm);

    /** Takes note of a gradient that is not finite, with the first parameter where it is not. No step is taken. */
    void reject(Optional<String> parameter);

    /** What the gradient is multiplied by. */
    double gradientScale();

    double learningRate();
}
