package dev.canter.env;

import java.util.random.RandomGenerator;

/** Where one row reports what came of a step. With no report, it earned 0, took one unit of time and goes on. */
public interface Step {
    /** Sets the reward of this step; the last call counts. */
    void reward(double reward);

    /** Ends the episode for good: nothing more could be earned. */
    void terminate();

    /** Cuts the episode short for an outside reason, so that learners still value what would have followed. */
    void truncate();

    /** Sets how long the step took, 0 or more. It is discounted by gamma to this power. */
    void duration(double duration);

    /** Reports an episode metric that the spec declares; the episode's last value counts. */
    void metric(String name, double value);

    /** Marks this step as not to be trusted. The {@link ErrorPolicy} decides what follows. */
    void drop(String reason);

    /** The row's own stream, the same as {@link Episode#random()}. */
    RandomGenerator random();
}
