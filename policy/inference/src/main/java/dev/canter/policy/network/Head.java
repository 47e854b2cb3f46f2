package dev.canter.policy.network;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Shape;

/** An output layer of a {@link Tower}, with its latest outputs and a buffer for their gradient. */
public final class Head {
    private final Layer layer;
    private final Matrix gradient;
    private Matrix outputs;

    Head(LayerSpec spec, LayerContext context) {
        layer = spec.create(context);
        Shape shape = spec.output(context.input());
        gradient = shape.allocate(context.learning() ? context.samples() : 0);
        outputs = shape.allocate(0);
    }

    /** A row for each sample of the last forward pass. */
    public Matrix outputs() {
        return outputs;
    }

    /** The gradient of the outputs, which the loss must fill before the backward pass. */
    public Matrix gradient() {
        return gradient.resize(outputs.rows());
    }

    void forward(Matrix features) {
        outputs = layer.forward(features);
    }

    Matrix backward(Gradients gradients) {
        return layer.backward(gradient(), gradients);
    }
}
