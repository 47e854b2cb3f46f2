package dev.canter.policy.config;

/** How a GPU computes the large matrix products and convolutions of learning. All else is always float32. */
public enum DevicePrecision {
    /** TF32 where the device has it, and otherwise float32. */
    AUTO,
    FLOAT32,
    /** Each factor is rounded to 10 bits of fraction, and the sums are float32. Only CUDA has it. */
    TF32
}
