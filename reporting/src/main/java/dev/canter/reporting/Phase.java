package dev.canter.reporting;

/** The parts of a run whose wall-clock time is reported. The reporter measures garbage collection by itself. */
public enum Phase {
    ENVIRONMENTS,
    INFERENCE,
    LEARNING,
    PEERS,
    CHECKPOINTS,
    EVALUATION
}
