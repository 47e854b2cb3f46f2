package dev.canter.policy.network;

import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.InputSpec;
import org.jspecify.annotations.Nullable;

/**
 * Takes one input to its features, on one thread. Acting stores what a frozen part makes of each slot, and learning
 * starts from there.
 */
final class Branch {
    private final Input input;
    private final @Nullable Layer frozen;
    private final Layer encoder;
    private final boolean readsCache;
    private final boolean learns;
    private final int cacheOffset;
    private final Matrix values;
    private final Matrix gradient;

    /** Keeps frozen features from {@code cacheOffset} on among those of a slot. */
    Branch(InputSpec spec, Input input, int cacheOffset, LayerContext context) {
        this.input = input;
        this.cacheOffset = cacheOffset;
        boolean cached = spec.cachedFeatures() > 0;
        readsCache = cached && context.learning();
        learns = context.learning()
                && !spec.encoder().parameters(spec.afterFrozen()).isEmpty();
        frozen = cached && !readsCache ? spec.frozen().create(context.next(spec.shape(), false)) : null;
        encoder = spec.encoder().create(context.next(spec.afterFrozen(), false));
        values = readsCache ? spec.afterFrozen().allocate(context.samples()) : input.allocate(context.samples());
        gradient = Matrix.allocate(learns ? context.samples() : 0, spec.features());
    }

    boolean learns() {
        return learns;
    }

    int features() {
        return gradient.columns();
    }

    Matrix forward(Samples samples, int[] slots, int from, int count) {
        if (readsCache) {
            values.resize(count);
            for (int i = 0; i < count; i++) {
                System.arraycopy(
                        samples.features(),
                        cacheIndex(samples, slots[from + i]),
                        values.data(),
                        values.index(i, 0),
                        values.columns());
            }
            return encoder.forward(values);
        }
        input.read(samples, slots, from, count, values);
        if (frozen == null) return encoder.forward(values);
        Matrix features = frozen.forward(values);
        for (int i = 0; i < count; i++) {
            System.arraycopy(
                    features.data(),
                    features.index(i, 0),
                    samples.features(),
                    cacheIndex(samples, slots[from + i]),
                    features.columns());
        }
        return encoder.forward(features);
    }

    /** Learns from its own columns of the gradient of all features, which start at {@code column}. */
    void backward(Matrix joinedGradient, int column, Gradients gradients) {
        if (!learns) return;
        gradient.resize(joinedGradient.rows()).copyColumns(0, joinedGradient, column, gradient.columns());
        encoder.backward(gradient, gradients);
    }

    private int cacheIndex(Samples samples, int slot) {
        return slot * samples.featureWidth() + cacheOffset;
    }
}
