package dev.canter.env.robot;

import dev.canter.env.scene.Overlay;
import java.util.List;
import java.util.random.RandomGenerator;

/** An entry of {@code env.commands}: a goal, such as a velocity, sampled for each episode and again at intervals. */
public interface CommandTerm {
    /** The number of values in the command. */
    int width();

    /** Returns the code that fills {@code values}, which other terms read through {@link Robot#command}. */
    Command build(Robot robot, RowArray values);

    /** Writes the command's values for each row. */
    @FunctionalInterface
    interface Command {
        /**
         * Samples a new goal, using only {@code random}. {@code strength} is 1 unless a curriculum scales this entry.
         */
        void sample(int row, RandomGenerator random, double strength);

        /** Updates values that depend on the robot's state. Called after each step and reset, before observations. */
        default void refresh(int row) {}

        /** The overlays that show the command in playback. */
        default List<Overlay> overlays(int row) {
            return List.of();
        }
    }
}
