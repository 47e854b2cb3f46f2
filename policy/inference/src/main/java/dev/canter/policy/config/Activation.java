package dev.canter.policy.config;

/** The function applied to the outputs of a layer. */
public enum Activation {
    NONE,
    TANH,
    RELU,
    ELU,
    SIGMOID
}
