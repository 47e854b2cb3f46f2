package dev.canter.policy.network;

import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.Arrays;
import java.util.function.Function;

/** Encodes each of a tower's inputs and joins the results side by side. For one thread. */
final class Encoders {
    private final Branch[] branches;
    private final Matrix joined;

    Encoders(TowerSpec tower, Function<InputSpec, Input> inputs, int firstCached, LayerContext context) {
        branches = new Branch[tower.inputs().size()];
        int cacheOffset = firstCached;
        for (int i = 0; i < branches.length; i++) {
            InputSpec spec = tower.inputs().get(i);
            branches[i] = new Branch(spec, inputs.apply(spec), cacheOffset, context);
            cacheOffset += spec.cachedFeatures();
        }
        joined = tower.joined().allocate(branches.length > 1 ? context.samples() : 0);
    }

    /** Whether {@link #backward} has anything to do. */
    boolean learns() {
        return Arrays.stream(branches).anyMatch(Branch::learns);
    }

    Matrix forward(Samples samples, int[] slots, int from, int count) {
        if (branches.length == 1) return branches[0].forward(samples, slots, from, count);
        int column = 0;
        for (Branch branch : branches) {
            joined.resize(count).copyColumns(column, branch.forward(samples, slots, from, count), 0, branch.features());
            column += branch.features();
        }
        return joined;
    }

    void backward(Matrix joinedGradient, Gradients gradients) {
        int column = 0;
        for (Branch branch : branches) {
            branch.backward(joinedGradient, column, gradients);
            column += branch.features();
        }
    }
}
