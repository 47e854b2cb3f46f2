package dev.canter.policy.kernel;

/**
 * The operands of one step of Adam, reused from step to step. All four arrays share a layout.
 *
 * @hidden
 */
public final class AdamStep {
    static final float BETA1 = 0.9f;
    static final float BETA2 = 0.999f;
    static final float REST1 = 0.1f;
    static final float REST2 = 0.001f;

    /** Moments this small become 0: those of a dead unit would decay into denormals, which are very slow. */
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
}
