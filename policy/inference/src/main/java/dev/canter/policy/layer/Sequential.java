package dev.canter.policy.layer;

import dev.canter.policy.kernel.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Layers applied one after another. With none, the input passes through. */
public record Sequential(List<LayerSpec> layers) implements LayerSpec {
    public Sequential {
        layers = List.copyOf(layers);
    }

    public static Sequential of(LayerSpec... layers) {
        return new Sequential(List.of(layers));
    }

    /** The shape of each layer's input, followed by the shape of the last layer's output. */
    public List<Shape> shapes(Shape input) {
        List<Shape> shapes = new ArrayList<>(List.of(input));
        for (LayerSpec layer : layers) shapes.add(layer.output(shapes.get(shapes.size() - 1)));
        return shapes;
    }

    @Override
    public Shape output(Shape input) {
        return shapes(input).get(layers.size());
    }

    @Override
    public List<ParameterSpec> parameters(Shape input) {
        List<Shape> shapes = shapes(input);
        return IntStream.range(0, layers.size())
                .boxed()
                .flatMap(i -> layers.get(i).parameters(shapes.get(i)).stream())
                .toList();
    }

    @Override
    public long workspace(Shape input) {
        List<Shape> shapes = shapes(input);
        return IntStream.range(0, layers.size())
                .mapToLong(i -> layers.get(i).workspace(shapes.get(i)))
                .sum();
    }

    @Override
    public Layer create(LayerContext context) {
        List<Shape> shapes = shapes(context.input());
        Layer[] built = new Layer[layers.size()];
        boolean needsGradient = context.propagates();
        int withoutGradient = 0;
        for (int i = 0; i < built.length; i++) {
            built[i] = layers.get(i).create(context.next(shapes.get(i), needsGradient));
            needsGradient |= !layers.get(i).parameters(shapes.get(i)).isEmpty();
            if (!needsGradient) withoutGradient++;
        }
        // The backward pass skips leading layers that have no parameters and whose input needs no gradient.
        int firstToLearn = withoutGradient;
        return new Layer() {
            @Override
            public Matrix forward(Matrix input) {
                Matrix values = input;
                for (Layer layer : built) values = layer.forward(values);
                return values;
            }

            @Override
            public Matrix backward(Matrix outputGradient, Gradients gradients) {
                Matrix gradient = outputGradient;
                for (int i = built.length - 1; i >= firstToLearn; i--) {
                    gradient = built[i].backward(gradient, gradients);
                }
                return gradient;
            }
        };
    }
}
