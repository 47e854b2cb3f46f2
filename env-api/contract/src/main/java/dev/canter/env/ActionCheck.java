package dev.canter.env;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;

/** Validates the caller's actions and copies them, so that caller and simulator cannot alter each other's. */
final class ActionCheck {
    private final EnvState state;
    private final int[] choices;
    private final Actions copy;

    /** The last space that was found equal to the spec's. Comparing on every step would cost more than the step. */
    private ActionSpace accepted;

    ActionCheck(EnvState state) {
        this.state = state;
        accepted = state.spec.actions();
        choices = accepted.choices().stream().mapToInt(options -> options).toArray();
        copy = new Actions(accepted, state.rows.length);
    }

    @SuppressWarnings("ReferenceEquality")
    Actions checkAndCopy(Actions actions) {
        if (actions.space() != accepted || actions.rows() != copy.rows()) checkShape(actions);
        if (choices.length > 0) copyDiscrete(actions.discrete());
        if (actions.continuous().length > 0) copyContinuous(actions.continuous());
        return copy;
    }

    private void checkShape(Actions actions) {
        if (actions.rows() != copy.rows() || !actions.space().equals(copy.space())) {
            throw new IllegalArgumentException("the actions are " + actions.rows() + " rows of " + actions.space()
                    + ", but the environment takes " + copy.rows() + " rows of " + copy.space());
        }
        accepted = actions.space();
    }

    private void copyDiscrete(int[] values) {
        int[] copied = copy.discrete();
        int decision = 0;
        for (int i = 0; i < values.length; i++) {
            int value = values[i];
            if (value < 0 || value >= choices[decision]) throw outOfRange(i / choices.length, decision, value);
            copied[i] = value;
            if (++decision == choices.length) decision = 0;
        }
    }

    private EnvException outOfRange(int row, int decision, int value) {
        return state.failure(
                row,
                "action",
                "discrete action " + decision + " is " + value + ", but it must be from 0 to "
                        + (choices[decision] - 1));
    }

    private void copyContinuous(float[] values) {
        int bad = ObservationCheck.firstNonFinite(values, 0, values.length);
        if (bad >= 0) {
            int width = accepted.continuousWidth();
            throw state.failure(bad / width, "action", "continuous action " + bad % width + " is " + values[bad]);
        }
        System.arraycopy(values, 0, copy.continuous(), 0, values.length);
    }
}
