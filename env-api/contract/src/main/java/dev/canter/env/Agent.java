package dev.canter.env;

/**
 * The agent, as a {@link CallbackEnv} sees it during one episode. What is reported between two decisions belongs to the
 * first of them. Rewards and metrics from before the episode's first decision count for that decision.
 */
public interface Agent {
    /**
     * Shows the only observation group, and waits for the action, which is readable until the next decision.
     *
     * @throws Error to unwind an episode that a time limit, a reset or closing has ended; let it pass
     */
    Action act(float... observation);

    /** Like {@link #act(float...)}, for what has been put in {@link #observation()}. */
    Action act();

    /** Takes every group of the next observation: for {@link #act()}, or else as the episode's last. */
    Observation observation();

    /** Adds to the reward. */
    void reward(double reward);

    /** Adds to the {@linkplain Step#duration duration}, which is 1 if none is reported. */
    void elapse(double duration);

    /** Reports an episode metric that the spec declares; the episode's last value counts. */
    void metric(String name, double value);

    /**
     * Marks the episode as cut short rather than over, so that learners still value what would have followed. They
     * judge that by the last {@link #observation()}, so put one before returning.
     */
    void truncate();

    /** Marks this step as not to be trusted. The {@link ErrorPolicy} decides what follows. */
    void drop(String reason);
}
