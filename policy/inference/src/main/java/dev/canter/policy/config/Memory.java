package dev.canter.policy.config;

/** The kind of recurrent core. */
public enum Memory {
    NONE,
    GRU,
    LSTM
}
