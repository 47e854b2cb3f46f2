package dev.canter.policy.distribution;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.policy.spec.NetworkSpec;

/** Converts actions as a policy draws them to actions as an environment takes them: rescaled, and clamped to bounds. */
public final class ActionBounds {
    private final int decisions;
    private final float[] scales;
    private final float[] centers;
    private final ActionSpace.Bounds[] bounds;

    public ActionBounds(NetworkSpec network) {
        ActionSpace space = network.environment().actions();
        decisions = space.discreteWidth();
        bounds = space.bounds().toArray(ActionSpace.Bounds[]::new);
        scales = new float[bounds.length];
        centers = new float[bounds.length];
        for (int i = 0; i < bounds.length; i++) {
            scales[i] = network.gaussian().scale(bounds[i]);
            centers[i] = network.gaussian().center(bounds[i]);
        }
    }

    public void apply(Actions drawn, int slot, Actions delivered, int row) {
        for (int i = 0; i < decisions; i++) {
            delivered.discrete()[row * decisions + i] = drawn.discrete()[slot * decisions + i];
        }
        for (int i = 0; i < bounds.length; i++) {
            float value = drawn.continuous()[slot * bounds.length + i] * scales[i] + centers[i];
            delivered.continuous()[row * bounds.length + i] = bounds[i].clamp(value);
        }
    }
}
