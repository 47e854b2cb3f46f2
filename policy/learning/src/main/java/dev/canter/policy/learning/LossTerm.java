package dev.canter.policy.learning;

import dev.canter.common.Named;
import dev.canter.policy.kernel.Matrix;

/** A term of your own in the PPO loss, on the outputs of the action head. Many threads call it at once. */
public interface LossTerm extends Named {
    /**
     * Returns the loss of one sample, whose outputs are a row of {@code outputs}, and adds {@code scale} times its
     * gradient to that row of {@code gradient}. The mean is reported as {@code learner/aux_<name>}.
     */
    double apply(Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient);
}
