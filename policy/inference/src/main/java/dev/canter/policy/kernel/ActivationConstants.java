package dev.canter.policy.kernel;

/**
 * The constants with which the vector and scalar kernels approximate tanh and exp. The Vector API has these functions,
 * but their last bits change when the JIT compiler compiles them, which would make runs unrepeatable.
 */
final class ActivationConstants {
    /** Beyond this, tanh is 1 to within a float's precision. */
    static final float TANH_LIMIT = 8.5f;

    // tanh(x) = x P(x^2) / Q(x^2), with both constant terms 1: a minimax fit, off by at most 1.2e-8 up to the limit.
    static final float P1 = 0.13412508f;
    static final float P2 = 0.0035331543f;
    static final float P3 = 2.123696e-5f;
    static final float P4 = 1.4250265e-8f;
    static final float Q1 = 0.4674583f;
    static final float Q2 = 0.026019417f;
    static final float Q3 = 3.347449e-4f;
    static final float Q4 = 8.1372457e-7f;

    /** Below this, exp(x) - 1 is -1 in a float. */
    static final float ELU_LIMIT = -20f;

    static final float LOG2_E = 1.442695f;
    static final float LN_2 = 0.6931472f;

    /**
     * Added to a small float, this rounds it to an integer n and leaves n + 127, the exponent of 2^n, in the low bits.
     */
    static final float ROUNDER = 0x1.8p23f + 127;

    private ActivationConstants() {}
}
