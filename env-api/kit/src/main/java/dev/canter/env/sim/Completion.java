package dev.canter.env.sim;

/** A token that an asynchronous backend returns for a step that may still be running. */
public interface Completion {
    int CONTRACT_VERSION = 3;

    default int contractVersion() {
        return CONTRACT_VERSION;
    }

    default String operation() {
        return "step";
    }

    /** The number of the step, counted from 0 for each backend. */
    long sequence();

    String producerId();

    /** Blocks until the views show the step's results. Throws what the step threw, if it failed. */
    void waitBeforeRead();
}
