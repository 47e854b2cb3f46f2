package dev.canter.env;

/** How a row's step ended. */
public enum Outcome {
    /** The episode goes on. */
    RUNNING,
    /** A real ending, with no future to value. It wins where the episode was also truncated. */
    TERMINATED,
    /** An ending imposed from outside; learners bootstrap from the final observation. */
    TRUNCATED,
    /** The step cannot be trusted, and is neither learned from nor counted. The episode is over. */
    DROPPED
}
