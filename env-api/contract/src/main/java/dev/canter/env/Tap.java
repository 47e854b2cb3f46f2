package dev.canter.env;

import dev.canter.env.space.Observations;
import java.util.function.IntFunction;

/**
 * Sees what the hooks of a {@link VectorEnv} have made before it is validated, and may spoil it or throw in their name.
 * It is how the conformance kit counts calls and injects faults in an environment that it did not write.
 */
public interface Tap {
    Tap NONE = new Tap() {};

    /** An environment on a physics backend has turned its actions into these controls. */
    default void controlled(double[] controls) {}

    /** The simulator has moved on by a step. */
    default void advanced() {}

    /** A step's observations and results are written. */
    default void updated(Observations out, IntFunction<Step> results) {}

    /** The first {@code count} of {@code rows} have begun an episode. */
    default void reset(int[] rows, int count, Observations out) {}

    /** The simulator is about to be asked for its diagnostics. */
    default void probing() {}
}
