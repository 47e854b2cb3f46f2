package dev.canter.policy.kernel.internal;

import java.util.Objects;

/**
 * One step of the Adam optimiser, reused from step to step. The weights, the gradient and the two moments are arrays
 * with the same layout. The vector and scalar loops give the same bits.
 */
public final class AdamStep {
    static final float BETA1 = 0.9f;
    static final float BETA2 = 0.999f;
    static final float ONE_MINUS_BETA1 = 0.1f;
    static final float ONE_MINUS_BETA2 = 0.001f;

    /** Smaller moments become 0. Those of a dead unit would otherwise decay into denormals, which are very slow. */
    static final float NEGLIGIBLE = 1e-30f;

    final float[] weights;
    final float[] gradient;
    final float[] mean;
    final float[] square;
    float gradientScale;
    float stepSize;
    float squareCorrection;
    float epsilon;

    public AdamStep(float[] weights, float[] gradient, float[] mean, float[] square) {
        if (gradient.length != weights.length || mean.length != weights.length || square.length != weights.length) {
            throw new IllegalArgumentException("the gradient and the moments must be as long as the weights");
        }
        this.weights = weights;
        this.gradient = gradient;
        this.mean = mean;
        this.square = square;
    }

    /** Prepares step {@code number}, counted from 1, in which the gradient is first multiplied by {@code scale}. */
    public void prepare(long number, double rate, double epsilon, double scale) {
        this.gradientScale = (float) scale;
        this.stepSize = (float) (rate / (1 - StrictMath.pow(0.9, (double) number)));
        this.squareCorrection = (float) (1 / Math.sqrt(1 - StrictMath.pow(0.999, (double) number)));
        this.epsilon = (float) epsilon;
    }

    /** Updates a range of the weights and moments, and zeroes that range of the gradient. */
    public void apply(int from, int to) {
        Objects.checkFromToIndex(from, to, weights.length);
        applyScalar(KernelChoice.REASON_FOR_SCALAR.isEmpty() ? VectorAdam.apply(this, from, to) : from, to);
    }

    void applyScalar(int from, int to) {
        for (int i = from; i < to; i++) {
            float g = gradient[i] * gradientScale;
            float newMean = mean[i] * BETA1 + g * ONE_MINUS_BETA1;
            float newSquare = square[i] * BETA2 + g * g * ONE_MINUS_BETA2;
            weights[i] -= newMean * stepSize / ((float) Math.sqrt(newSquare) * squareCorrection + epsilon);
            mean[i] = Math.abs(newMean) < NEGLIGIBLE ? 0 : newMean;
            square[i] = newSquare < NEGLIGIBLE ? 0 : newSquare;
            gradient[i] = 0;
        }
    }
}
