package dev.canter.policy.kernel.internal;

import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;

import jdk.incubator.vector.FloatVector;

/** The vector loop of {@link AdamStep}, in its own class so that a JVM without the Vector API never loads it. */
final class VectorAdam {
    private VectorAdam() {}

    /** Updates as much of the range as fills whole vectors, and returns the index at which it stopped. */
    static int apply(AdamStep step, int from, int to) {
        int end = from + SPECIES.loopBound(to - from);
        var zero = FloatVector.zero(SPECIES);
        for (int i = from; i < end; i += LANES) {
            var g = FloatVector.fromArray(SPECIES, step.gradient, i).mul(step.gradientScale);
            var mean = FloatVector.fromArray(SPECIES, step.mean, i)
                    .mul(AdamStep.BETA1)
                    .add(g.mul(AdamStep.ONE_MINUS_BETA1));
            var square = FloatVector.fromArray(SPECIES, step.square, i)
                    .mul(AdamStep.BETA2)
                    .add(g.mul(g).mul(AdamStep.ONE_MINUS_BETA2));
            var change = mean.mul(step.stepSize)
                    .div(square.sqrt().mul(step.squareCorrection).add(step.epsilon));
            FloatVector.fromArray(SPECIES, step.weights, i).sub(change).intoArray(step.weights, i);
            mean.blend(zero, mean.abs().lt(AdamStep.NEGLIGIBLE)).intoArray(step.mean, i);
            square.blend(zero, square.lt(AdamStep.NEGLIGIBLE)).intoArray(step.square, i);
            zero.intoArray(step.gradient, i);
        }
        return end;
    }
}
