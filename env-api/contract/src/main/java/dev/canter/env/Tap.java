package dev.canter.env;

import dev.canter.env.space.Observations;
import java.util.function.IntFunction;

/**
 * Intercepts the results of a {@link VectorEnv}'s hooks before they are validated, and may change them or throw. The
 * conformance kit uses it to count calls and inject faults in the environment under test.
 */
public interface Tap {
    Tap NONE = new Tap() {};

    /** An environment on a physics backend has turned its actions into these controls. */
    default void controlled(double[] controls) {}

    /** The simulator has advanced by one step. */
    default void advanced() {}

    /** A step's observations and results are written. */
    default void updated(Observations out, IntFunction<Step> results) {}

    /** The first {@code count} of {@code rows} have begun an episode. */
    default void reset(int[] rows, int count, Observations out) {}

    /** The simulator is about to be asked for its diagnostics. */
    default void probing() {}
}
