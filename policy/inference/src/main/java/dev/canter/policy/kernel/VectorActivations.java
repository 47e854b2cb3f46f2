package dev.canter.policy.kernel;

import static dev.canter.policy.kernel.ActivationConstants.ELU_LIMIT;
import static dev.canter.policy.kernel.ActivationConstants.LN_2;
import static dev.canter.policy.kernel.ActivationConstants.LOG2_E;
import static dev.canter.policy.kernel.ActivationConstants.P1;
import static dev.canter.policy.kernel.ActivationConstants.P2;
import static dev.canter.policy.kernel.ActivationConstants.P3;
import static dev.canter.policy.kernel.ActivationConstants.P4;
import static dev.canter.policy.kernel.ActivationConstants.Q1;
import static dev.canter.policy.kernel.ActivationConstants.Q2;
import static dev.canter.policy.kernel.ActivationConstants.Q3;
import static dev.canter.policy.kernel.ActivationConstants.Q4;
import static dev.canter.policy.kernel.ActivationConstants.ROUNDER;
import static dev.canter.policy.kernel.ActivationConstants.TANH_LIMIT;
import static dev.canter.policy.kernel.internal.Simd.LANES;
import static dev.canter.policy.kernel.internal.Simd.SPECIES;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import dev.canter.policy.config.Activation;
import jdk.incubator.vector.FloatVector;

/**
 * Activations and their derivatives over a range of an array. The loops share no helper methods, because a vector
 * returned from a method that is not inlined is allocated on the heap. Clamping uses {@code blend}, because Java's
 * {@code min} and {@code max} take six instructions on x86.
 */
final class VectorActivations {
    private VectorActivations() {}

    static void apply(Activation activation, float[] values, int from, int to) {
        switch (activation) {
            case NONE -> {}
            case TANH -> tanh(values, from, to);
            case SIGMOID -> sigmoid(values, from, to);
            case RELU -> relu(values, from, to);
            case ELU -> elu(values, from, to);
        }
    }

    /** Multiplies a range of the gradient by the derivative at the outputs that start at the index {@code at}. */
    static void slope(Activation activation, float[] outputs, int at, float[] gradient, int from, int to) {
        switch (activation) {
            case NONE -> {}
            case TANH -> quadraticSlope(outputs, at, gradient, from, to, 1, 0);
            case SIGMOID -> quadraticSlope(outputs, at, gradient, from, to, 0, 1);
            case RELU -> rectifierSlope(outputs, at, gradient, from, to, 0);
            case ELU -> rectifierSlope(outputs, at, gradient, from, to, 1);
        }
    }

    /** Uses {@code sigmoid(x) = tanh(x / 2) / 2 + 1 / 2}. */
    private static void sigmoid(float[] values, int from, int to) {
        halveAndAdd(values, from, to, 0);
        tanh(values, from, to);
        halveAndAdd(values, from, to, 0.5f);
    }

    private static void halveAndAdd(float[] values, int from, int to, float shift) {
        for (int i = from; i < to; i += LANES) {
            FloatVector.fromArray(SPECIES, values, i).fma(0.5f, shift).intoArray(values, i);
        }
    }

    private static void tanh(float[] values, int from, int to) {
        var one = FloatVector.broadcast(SPECIES, 1);
        var p1 = FloatVector.broadcast(SPECIES, P1);
        var p2 = FloatVector.broadcast(SPECIES, P2);
        var q1 = FloatVector.broadcast(SPECIES, Q1);
        var q2 = FloatVector.broadcast(SPECIES, Q2);
        for (int i = from; i < to; i += LANES) {
            var x = FloatVector.fromArray(SPECIES, values, i);
            x = x.blend(TANH_LIMIT, x.compare(GT, TANH_LIMIT)).blend(-TANH_LIMIT, x.lt(-TANH_LIMIT));
            var square = x.mul(x);
            var p = square.fma(P4, P3).fma(square, p2).fma(square, p1).fma(square, one);
            var q = square.fma(Q4, Q3).fma(square, q2).fma(square, q1).fma(square, one);
            x.mul(p).div(q).intoArray(values, i);
        }
    }

    private static void relu(float[] values, int from, int to) {
        for (int i = from; i < to; i += LANES) {
            var x = FloatVector.fromArray(SPECIES, values, i);
            x.blend(0, x.lt(0)).intoArray(values, i);
        }
    }

    /** Splits x into n ln 2 + r, so that exp(x) is 2^n times a short series in r. */
    private static void elu(float[] values, int from, int to) {
        var one = FloatVector.broadcast(SPECIES, 1);
        var half = FloatVector.broadcast(SPECIES, 1f / 2);
        var sixth = FloatVector.broadcast(SPECIES, 1f / 6);
        var fourthTerm = FloatVector.broadcast(SPECIES, 1f / 24);
        var minusLn2 = FloatVector.broadcast(SPECIES, -LN_2);
        for (int i = from; i < to; i += LANES) {
            var input = FloatVector.fromArray(SPECIES, values, i);
            var x = input.blend(ELU_LIMIT, input.lt(ELU_LIMIT));
            var rounded = x.fma(LOG2_E, ROUNDER);
            var r = rounded.sub(ROUNDER).fma(minusLn2, x);
            var series = r.fma(1f / 720, 1f / 120)
                    .fma(r, fourthTerm)
                    .fma(r, sixth)
                    .fma(r, half)
                    .fma(r, one)
                    .fma(r, one);
            var power = rounded.reinterpretAsInts().lanewise(LSHL, 23).reinterpretAsFloats();
            series.mul(power).sub(one).blend(input, input.compare(GT, 0)).intoArray(values, i);
        }
    }

    /** For activations whose slope is {@code constant + linear * y - y^2} in their output y: tanh and the sigmoid. */
    private static void quadraticSlope(
            float[] outputs, int at, float[] gradient, int from, int to, float constant, float linear) {
        var constants = FloatVector.broadcast(SPECIES, constant);
        var linears = FloatVector.broadcast(SPECIES, linear);
        for (int i = from; i < to; i += LANES) {
            var y = FloatVector.fromArray(SPECIES, outputs, at - from + i);
            linears.sub(y)
                    .fma(y, constants)
                    .mul(FloatVector.fromArray(SPECIES, gradient, i))
                    .intoArray(gradient, i);
        }
    }

    /** For activations whose slope is 1 above zero and {@code y + floor} below: ReLU and ELU. */
    private static void rectifierSlope(float[] outputs, int at, float[] gradient, int from, int to, float floor) {
        for (int i = from; i < to; i += LANES) {
            var y = FloatVector.fromArray(SPECIES, outputs, at - from + i);
            var g = FloatVector.fromArray(SPECIES, gradient, i);
            g.blend(y.add(floor).mul(g), y.compare(LE, 0)).intoArray(gradient, i);
        }
    }
}
