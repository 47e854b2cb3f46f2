package dev.canter.env.robot;

import java.util.random.RandomGenerator;

/** An entry of {@code env.events}: a random change to how an episode starts, or a disturbance while it runs. */
public interface EventTerm {
    Event build(Robot robot);

    /** True if it acts on the backend between steps; false if it writes {@link Robot#startPositions} and the like. */
    default boolean disturbs() {
        return false;
    }

    /** What happens. */
    @FunctionalInterface
    interface Event {
        /** Draws only from {@code random}. The {@code strength} is 1 unless a curriculum scales this entry. */
        void apply(int row, RandomGenerator random, double strength);

        /** For a disturbance that lasts: comes after every step, and after any {@link #apply} in it. */
        default void sustain(int row) {}
    }
}
