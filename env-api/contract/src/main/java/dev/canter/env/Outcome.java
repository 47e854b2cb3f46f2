package dev.canter.env;

/** How a row's step ended. */
public enum Outcome {
    /** The episode goes on. */
    RUNNING,
    /** The episode reached a terminal state. This takes precedence if it was also truncated. */
    TERMINATED,
    /** An ending imposed from outside; learners bootstrap from the final observation. */
    TRUNCATED,
    /** The step is invalid, and is neither learned from nor counted. The episode is over. */
    DROPPED
}
