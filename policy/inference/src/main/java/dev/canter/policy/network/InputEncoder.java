package dev.canter.policy.network;

import dev.canter.policy.Samples;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.spec.InputSpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns one input of a {@link Tower} into features, on one thread: it reads the input, and runs its frozen layers and
 * then its encoder. Acting caches the output of the frozen layers with each slot, and learning starts from that cache.
 */
final class InputEncoder {
    private final InputReader reader;
    private final @Nullable Layer frozen;
    private final Layer encoder;
    private final boolean readsCache;
    private final boolean learns;
    private final int cacheOffset;
    private final Matrix values;
    private final Matrix gradient;

    /** {@code cacheOffset} is where this input's cache starts among the {@link Samples#features} of a slot. */
    InputEncoder(InputSpec spec, InputReader reader, int cacheOffset, LayerContext context) {
        this.reader = reader;
        this.cacheOffset = cacheOffset;
        boolean cached = spec.cachedFeatures() > 0;
        readsCache = cached && context.learning();
        learns = context.learning()
                && !spec.encoder().parameters(spec.afterFrozen()).isEmpty();
        frozen = cached && !readsCache ? spec.frozen().create(context.next(spec.shape(), false)) : null;
        encoder = spec.encoder().create(context.next(spec.afterFrozen(), false));
        values = readsCache ? spec.afterFrozen().allocate(context.samples()) : reader.allocate(context.samples());
        gradient = Matrix.allocate(learns ? context.samples() : 0, spec.features());
    }

    /** Whether the encoder has parameters to learn, and so needs the gradient of its features. */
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
                int cache = slots[from + i] * samples.featureWidth() + cacheOffset;
                System.arraycopy(samples.features(), cache, values.data(), values.index(i, 0), values.columns());
            }
            return encoder.forward(values);
        }
        reader.read(samples, slots, from, count, values);
        if (frozen == null) return encoder.forward(values);
        Matrix features = frozen.forward(values);
        for (int i = 0; i < count; i++) {
            int cache = slots[from + i] * samples.featureWidth() + cacheOffset;
            System.arraycopy(features.data(), features.index(i, 0), samples.features(), cache, features.columns());
        }
        return encoder.forward(features);
    }

    /** Takes the gradient of all the tower's features, in which this input's start at {@code column}. */
    void backward(Matrix joinedGradient, int column, Gradients gradients) {
        if (!learns) return;
        gradient.resize(joinedGradient.rows()).copyColumns(0, joinedGradient, column, gradient.columns());
        encoder.backward(gradient, gradients);
    }
}
