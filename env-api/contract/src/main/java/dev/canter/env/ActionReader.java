package dev.canter.env;

import dev.canter.env.space.Actions;

/** The {@link Action} that an {@link Env} receives: a reusable view of one row in a batch of actions. */
final class ActionReader implements Action {
    private final EnvState state;
    private final int discreteWidth;
    private final int continuousWidth;
    private int[] discrete = {};
    private float[] continuous = {};
    private int row;

    ActionReader(EnvState state) {
        this.state = state;
        discreteWidth = state.spec.actions().discreteWidth();
        continuousWidth = state.spec.actions().continuousWidth();
    }

    void read(Actions actions) {
        discrete = actions.discrete();
        continuous = actions.continuous();
    }

    void moveTo(int next) {
        row = next;
    }

    @Override
    public int discrete(int decision) {
        if (decision < 0 || decision >= discreteWidth) throw missing("discrete", decision);
        return discrete[row * discreteWidth + decision];
    }

    @Override
    public float continuous(int index) {
        if (index < 0 || index >= continuousWidth) throw missing("continuous", index);
        return continuous[row * continuousWidth + index];
    }

    private EnvException missing(String part, int index) {
        return state.failure(
                row,
                "action",
                "there is no " + part + " action " + index + "; the spec declares " + state.spec.actions());
    }
}
