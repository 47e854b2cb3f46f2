package dev.canter.policy.config;

/** The values of {@code policy.memory}: the kind of recurrent layer, if any. */
public enum Memory {
    NONE,
    GRU,
    LSTM
}
