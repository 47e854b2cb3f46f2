package dev.canter.env;

import dev.canter.env.space.Actions;

/** Observes the steps of a {@link VectorEnv} on its thread, as the NaN guard does. Calls come in this order. */
public interface StepWatcher {
    /** The actions are valid and the simulator has not changed yet, so its state can be exported. */
    default void beforeStep(Actions actions) {}

    /** The simulator has written the step's results, which have not been checked yet. */
    default void afterUpdate(EnvState state) {}

    /** A row has a fault, and still holds the bad values. Returns text to add to the drop reason, or "". */
    default String onFlaw(EnvState state) {
        return "";
    }

    /** The step has succeeded, including its automatic resets. */
    default void afterStep() {}

    /** The step with these actions is about to throw. Returns what to add to the message, or "". */
    default String onFailure(EnvException failure, Actions actions, EnvState state) {
        return "";
    }

    /** The caller is changing rows outside a step, such as by a reset or by loading a state. */
    default void onIntervention() {}

    /** The simulator is about to be released. */
    default void beforeClose() {}
}
