package dev.canter.env;

import java.util.random.RandomGenerator;

/** Where one row reports the result of a step. By default the reward is 0, the duration 1, and the episode goes on. */
public interface Step {
    /** Sets the reward of this step; the last call counts. */
    void reward(double reward);

    /** Ends the episode in a terminal state, after which no more reward could be earned. */
    void terminate();

    /** Cuts the episode short for an outside reason. The learner bootstraps from the last observation's value. */
    void truncate();

    /** Sets how long the step took, 0 or more, in any unit. A longer step is discounted more. */
    void duration(double duration);

    /** Reports an episode metric that the spec declares; the episode's last value counts. */
    void metric(String name, double value);

    /** Marks this step as invalid. The {@link ErrorPolicy} decides whether the run stops or the episode ends. */
    void drop(String reason);

    /** The row's own stream, the same as {@link Episode#random()}. */
    RandomGenerator random();
}
