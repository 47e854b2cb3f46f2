package dev.canter.env.sim;

/** Stands for a step whose results may not be there yet. */
public interface Completion {
    int CONTRACT_VERSION = 3;

    default int contractVersion() {
        return CONTRACT_VERSION;
    }

    default String operation() {
        return "step";
    }

    /** Counts a producer's steps from 0. */
    long sequence();

    String producerId();

    /** Returns once the views show the step's results, and throws if it failed. */
    void waitBeforeRead();
}
