package dev.canter.policy.distribution;

import dev.canter.env.space.Actions;
import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An independent factor of an action's distribution. It looks at one row at a time, on one thread. */
sealed interface Part permits Categorical, Gaussian {
    /** Reads the parameters that do not depend on the row. */
    default void beginBatch() {}

    /** Takes the distribution of one row, which all other methods then speak of. */
    void read(Matrix outputs, int row, Samples samples, int slot);

    /** Stores a draw in the slot, or with no generator the most likely action. */
    void choose(Actions actions, int slot, @Nullable RandomGenerator random);

    double logProbability(Actions actions, int slot);

    double entropy();

    /** Writes this part's columns of the previous action in a state that starts at an offset. */
    void encode(Actions actions, int slot, float[] states, int offset);

    /**
     * Writes this part's columns of a {@linkplain Samples#distributions() kept distribution} that starts at an offset.
     */
    void keep(float[] distributions, int offset);

    /** KL(kept, this). */
    double divergenceFrom(float[] distributions, int offset);

    /** Writes the gradient of {@code logWeight * logProbability + entropyWeight * entropy}. */
    void backward(
            Actions actions,
            int slot,
            double logWeight,
            double entropyWeight,
            Matrix gradient,
            int row,
            Gradients gradients);
}
