package dev.canter.policy.distribution;

import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.spec.GaussianSpec;

/**
 * Computes the standard deviation of one continuous action from its learned <em>spread</em>, as {@link GaussianSpec}
 * describes, together with the derivative that the backward pass needs.
 */
final class StandardDeviation {
    // These limits apply under all settings, so that a deviation is never 0 or infinite.
    private static final double MIN_LOG = -20;
    private static final double MAX_LOG = 10;
    private static final double SOFTPLUS_IS_LINEAR = 30;

    private final GaussianSpec spec;

    /** The logarithm of {@link #value}. It is a float so that it equals what a stored distribution holds. */
    float log;

    double value;
    double inverse;

    /** The derivative of {@link #log} with respect to the spread; 0 where either is clamped. */
    double slope;

    StandardDeviation(GaussianSpec spec) {
        this.spec = spec;
    }

    void set(float spread) {
        double clamped = Math.min(spec.maxSpread(), Math.max(spread, spec.minSpread()));
        double logarithm = clamped;
        slope = clamped == spread ? 1 : 0;
        if (spec.softplus() || !spec.exponential()) {
            double std = spec.exponential() ? FastMath.exp(clamped) : clamped;
            if (spec.exponential()) slope *= std;
            if (spec.softplus() && std < SOFTPLUS_IS_LINEAR) {
                double expOfStd = FastMath.exp(std);
                slope *= expOfStd / (1 + expOfStd);
                std = StrictMath.log1p(expOfStd);
            }
            logarithm = std <= 0 ? Double.NEGATIVE_INFINITY : FastMath.log(std);
            slope /= std;
        }
        if (logarithm < MIN_LOG || logarithm > MAX_LOG) slope = 0;
        log = (float) Math.min(MAX_LOG, Math.max(logarithm, MIN_LOG));
        value = FastMath.exp(log);
        inverse = 1 / value;
    }
}
