package dev.canter.policy.distribution;

import dev.canter.policy.kernel.FastMath;
import dev.canter.policy.spec.GaussianSpec;

/** The standard deviation that follows from a spread, and how its logarithm moves with that spread. */
final class Deviation {
    // Whatever the settings, a deviation can reach neither 0 nor infinity.
    private static final double MIN_LOG = -20;
    private static final double MAX_LOG = 10;
    private static final double SOFTPLUS_IS_LINEAR = 30;

    private final GaussianSpec spec;

    /** Rounded as a kept distribution stores it. */
    float log;

    double value;
    double inverse;

    /** The derivative of {@link #log} by the spread; 0 where that is held at a bound. */
    double slope;

    Deviation(GaussianSpec spec) {
        this.spec = spec;
    }

    void set(float spread) {
        double held = Math.clamp(spread, spec.minSpread(), spec.maxSpread());
        double logarithm = held;
        slope = held == spread ? 1 : 0;
        if (spec.softplus() || !spec.exponential()) {
            double std = spec.exponential() ? FastMath.exp(held) : held;
            if (spec.exponential()) slope *= std;
            if (spec.softplus() && std < SOFTPLUS_IS_LINEAR) {
                double grown = FastMath.exp(std);
                slope *= grown / (1 + grown);
                std = StrictMath.log1p(grown);
            }
            logarithm = std <= 0 ? Double.NEGATIVE_INFINITY : FastMath.log(std);
            slope /= std;
        }
        if (logarithm < MIN_LOG || logarithm > MAX_LOG) slope = 0;
        log = (float) Math.clamp(logarithm, MIN_LOG, MAX_LOG);
        value = FastMath.exp(log);
        inverse = 1 / value;
    }
}
