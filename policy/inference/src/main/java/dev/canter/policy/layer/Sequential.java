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

    /** The input of each layer, and last the output. */
    public List<Shape> shapes(Shape input) {
        List<Shape> shapes = new ArrayList<>(List.of(input));
        for (LayerSpec layer : layers) shapes.add(layer.output(shapes.getLast()));
        return shapes;
    }

    @Override
    public Shape output(Shape input) {
        return shapes(input).getLast();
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
        int firstToLearn = 0;
        for (int i = 0; i < built.length; i++) {
            built[i] = layers.get(i).create(context.next(shapes.get(i), needsGradient));
            needsGradient |= !layers.get(i).parameters(shapes.get(i)).isEmpty();
            if (!needsGradient) firstToLearn++;
        }
        return new Chain(built, firstToLearn);
    }

    private static final class Chain implements Layer {
        private final Layer[] layers;
        private final int firstToLearn;

        Chain(Layer[] layers, int firstToLearn) {
            this.layers = layers;
            this.firstToLearn = firstToLearn;
        }

        @Override
        public Matrix forward(Matrix input) {
            Matrix values = input;
            for (Layer layer : layers) values = layer.forward(values);
            return values;
        }

        @Override
        public Matrix backward(Matrix outputGradient, Gradients gradients) {
            Matrix gradient = outputGradient;
            for (int i = layers.length - 1; i >= firstToLearn; i--) gradient = layers[i].backward(gradient, gradients);
            return gradient;
        }
    }
}
