package dev.canter.env;

import java.util.random.RandomGenerator;

/** The episode that a reset starts. */
public interface Episode {
    /** The row's own stream. It is the same object for the life of the environment, so it may be kept. */
    RandomGenerator random();

    /** The row's number among all shards and ranks. */
    int row();

    /**
     * Whether this reset asks for a particular episode, as evaluation does. The stream is already set for it, so only
     * an environment that plays episodes from a dataset needs to look.
     */
    boolean hasNumber();

    /**
     * The episode that this reset asks for.
     *
     * @throws IllegalStateException unless {@link #hasNumber()}
     */
    long number();

    /** Publishes facts about this start, such as a drawn goal, in {@link EnvState#resetInfo()}. They are copied. */
    void info(String name, double... values);
}
