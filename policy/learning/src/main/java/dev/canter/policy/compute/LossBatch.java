package dev.canter.policy.compute;

import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The samples that one call of {@link Loss#apply} works on: a chunk of a minibatch, or all of it. The matrices of the
 * heads have one row for each sample. A batch is valid only during that call.
 */
public abstract class LossBatch {
    private final Experience experience;
    private final ActionDistribution distribution;
    private @Nullable Gradients parameterGradients;
    private double scale;

    LossBatch(NetworkPolicy policy, Experience experience) {
        this.experience = experience;
        distribution = new ActionDistribution(policy.spec(), policy.parameters());
    }

    /** The number of rows. */
    public abstract int size();

    /** The slot of the experience that a row belongs to. */
    public abstract int slot(int row);

    public abstract Matrix outputs(String head);

    /** The gradient with respect to a head's outputs. It starts at zero, and each loss adds to it. */
    public abstract Matrix gradient(String head);

    /**
     * Whether a row is the step that follows the row before it in one episode. That is only ever so in a whole
     * minibatch of a policy with memory.
     */
    public boolean continuesSequence(int row) {
        return false;
    }

    public final Experience experience() {
        return experience;
    }

    /** One over the size of the minibatch on all ranks, which turns the summed gradient into that of a mean. */
    public final double scale() {
        return scale;
    }

    /** The calling thread's own object for reading the action head's outputs as a probability distribution. */
    public final ActionDistribution distribution() {
        return distribution;
    }

    /** Takes the gradient of parameters that a loss reads directly, such as the deviations of continuous actions. */
    public final Gradients parameterGradients() {
        return Objects.requireNonNull(parameterGradients);
    }

    final void begin(double scale, Gradients parameterGradients) {
        this.scale = scale;
        this.parameterGradients = parameterGradients;
    }

    /** Zeroes a gradient and its padding in one call, which is faster than {@link Matrix#clear} for narrow rows. */
    static void zero(Matrix gradient) {
        Arrays.fill(gradient.data(), gradient.start(), gradient.end(), 0);
    }

    static <T> T find(Map<String, T> heads, String name) {
        T head = heads.get(name);
        if (head == null) throw new IllegalArgumentException("a loss reads the head " + name + " without listing it");
        return head;
    }
}
