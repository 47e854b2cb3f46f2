package dev.canter.env;

import dev.canter.env.space.Actions;

/** Follows the steps of a {@link VectorEnv}, on its thread, and changes nothing. The calls come in this order. */
public interface StepWatcher {
    /** The actions are valid, and nothing has moved: the environment's state can be exported. */
    default void beforeStep(Actions actions) {}

    /** The step's results are there, and have not been checked. */
    default void afterUpdate(EnvState state) {}

    /** Some row cannot be trusted, and still shows its values. Returns what to add to the message, or "". */
    default String onFlaw(EnvState state) {
        return "";
    }

    /** The step went through, its automatic resets included. */
    default void afterStep() {}

    /** The step with these actions is about to throw. Returns what to add to the message, or "". */
    default String onFailure(EnvException failure, Actions actions, EnvState state) {
        return "";
    }

    /** The caller is changing rows by other means than a step. */
    default void onIntervention() {}

    /** Comes before the simulator is released. */
    default void beforeClose() {}
}
