package dev.canter.env.robot;

import dev.canter.env.scene.Overlay;
import java.util.List;
import java.util.random.RandomGenerator;

/** An entry of {@code env.commands}: a goal that is drawn with each episode, and again on a timer. */
public interface CommandTerm {
    /** How many values it has. */
    int width();

    /** Returns what writes {@code values}, which other terms know as {@link Robot#command}. */
    Command build(Robot robot, RowArray values);

    /** Keeps the values of each row. */
    @FunctionalInterface
    interface Command {
        /** Draws only from {@code random}. The {@code strength} is 1 unless a curriculum scales this entry. */
        void sample(int row, RandomGenerator random, double strength);

        /** For values that follow the robot: comes after every step and reset, before the observations. */
        default void refresh(int row) {}

        /** How playback shows it. */
        default List<Overlay> overlays(int row) {
            return List.of();
        }
    }
}
