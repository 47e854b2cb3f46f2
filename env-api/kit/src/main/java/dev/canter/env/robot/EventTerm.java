package dev.canter.env.robot;

import java.util.random.RandomGenerator;

/** An entry of {@code env.events}: a random change to how an episode starts, or a disturbance while it runs. */
public interface EventTerm {
    Event build(Robot robot);

    /** True if it acts on the backend between steps; false if it writes {@link Robot#startPositions} and the like. */
    default boolean disturbs() {
        return false;
    }

    /** Applies the event to a row. */
    @FunctionalInterface
    interface Event {
        /** Must use only {@code random} for randomness. {@code strength} is 1 unless a curriculum scales this entry. */
        void apply(int row, RandomGenerator random, double strength);

        /** Continues a disturbance that lasts several steps. Called after every step, following any {@link #apply}. */
        default void sustain(int row) {}
    }
}
