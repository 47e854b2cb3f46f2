package dev.canter.env;

/**
 * The learning agent, as a {@link CallbackEnv} sees it during one episode. A reward or duration belongs to the last
 * decision before it. Rewards and metrics from before the episode's first decision count for that decision.
 */
public interface Agent {
    /**
     * Passes the only observation group to the policy and waits for its action, which is valid until the next decision.
     *
     * @throws Error to unwind an episode that a time limit, a reset or closing has ended; let it pass
     */
    Action act(float... observation);

    /** Like {@link #act(float...)}, for what has been put in {@link #observation()}. */
    Action act();

    /** Where to put the groups of the next observation, before {@link #act()} or before the episode ends. */
    Observation observation();

    /** Adds to the reward. */
    void reward(double reward);

    /** Adds to the {@linkplain Step#duration duration}, which is 1 if none is reported. */
    void elapse(double duration);

    /** Reports an episode metric that the spec declares; the episode's last value counts. */
    void metric(String name, double value);

    /**
     * Marks the episode as truncated rather than terminated. The learner then bootstraps from the value of the last
     * {@link #observation()}, so put one before returning.
     */
    void truncate();

    /** Marks this step as invalid. The {@link ErrorPolicy} decides whether the run stops or the episode ends. */
    void drop(String reason);
}
