package dev.canter.policy.layer;

import static dev.canter.policy.Numerics.assertClose;
import static dev.canter.policy.Numerics.flat;
import static dev.canter.policy.Numerics.gaussians;
import static dev.canter.policy.Numerics.matrix;
import static dev.canter.policy.Numerics.slopes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.Reference;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.kernel.Matrix;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Runs any layer on its own. Arrays are in PyTorch's order: sample, channel, position. */
public final class LayerHarness {
    private final Shape input;
    private final Shape output;
    private final int samples;
    private final Parameters parameters;
    private final Layer layer;
    private Gradients gradients;

    public LayerHarness(LayerSpec spec, Shape input, int samples, Kernels kernels) {
        this.input = input;
        this.samples = samples;
        output = spec.output(input);
        parameters = new Parameters(spec.parameters(input));
        // Batches are often smaller than a layer's buffers.
        layer = spec.create(new LayerContext(input, samples + 3, parameters, kernels, true, true));
        gradients = new Gradients(parameters);
    }

    /** A harness for the input of a reference case. */
    public static LayerHarness of(LayerSpec spec, Reference reference, Kernels kernels) {
        List<Integer> sizes = reference.get("input").shape();
        Shape shape =
                sizes.size() == 2 ? Shape.vector(sizes.get(1)) : new Shape(sizes.get(2), sizes.get(3), sizes.get(1));
        return new LayerHarness(spec, shape, sizes.get(0), kernels);
    }

    public void set(String parameter, float[] values) {
        parameters.get(parameter).write(values, parameters.values());
        parameters.get(parameter).refresh();
    }

    public float[] forward(float[] values) {
        Matrix batch = toBatch(values, input);
        float[] result = fromBatch(layer.forward(batch), output);
        assertThat(fromBatch(batch, input)).as("the input after a forward pass").isEqualTo(values);
        return result;
    }

    /** Returns the gradient of the last input, and keeps those of the parameters. */
    public float[] backward(float[] outputGradient) {
        gradients = new Gradients(parameters);
        Matrix gradient = layer.backward(toBatch(outputGradient, output), gradients);
        for (int row = 0; row < gradient.rows(); row++) {
            for (int column = gradient.columns(); column < gradient.stride(); column++) {
                assertThat(Math.abs(gradient.get(row, column)))
                        .as("the gradient's padding")
                        .isZero();
            }
        }
        return fromBatch(gradient, input);
    }

    public float[] gradient(String parameter) {
        return parameters.get(parameter).read(gradients.values()).floats();
    }

    /** Takes the case's parameters, which the layer names with a prefix, and checks outputs and gradients. */
    public void assertMatches(Reference reference, String prefix) {
        Reference given = reference.get("parameters");
        given.names().forEach(name -> set(prefix + name, given.get(name).floats()));
        assertClose(
                "output",
                forward(reference.get("input").floats()),
                reference.get("output").floats(),
                1e-5);
        assertClose(
                "input gradient",
                backward(reference.get("output_gradient").floats()),
                reference.get("input_gradient").floats(),
                1e-5);
        Reference expected = reference.get("parameter_gradients");
        expected.names()
                .forEach(name -> assertClose(
                        name, gradient(prefix + name), expected.get(name).floats(), 1e-5));
    }

    /** Checks all gradients at random values. A layer with kinks needs a seed that keeps clear of them. */
    public void assertGradientsMatchFiniteDifferences(long seed) {
        var random = new Random(seed);
        Map<String, float[]> values = drawParameters(random);
        float[] inputs = gaussians(samples * input.positions() * input.channels(), random);
        float[] direction = gaussians(samples * output.positions() * output.channels(), random);
        DoubleSupplier loss = () -> {
            values.forEach(this::set);
            float[] outputs = forward(inputs);
            return IntStream.range(0, outputs.length)
                    .mapToDouble(i -> (double) outputs[i] * direction[i])
                    .sum();
        };
        assertThat(loss.getAsDouble()).isFinite();
        assertClose("input gradient", backward(direction), slopes(inputs, 2e-3f, loss), 3e-3);
        values.forEach((name, drawn) -> assertClose(name, gradient(name), slopes(drawn, 2e-3f, loss), 3e-3));
    }

    /** Checks that each sample, alone and packed like an observation, gets the very bits that it gets in a batch. */
    public void assertSamplesAreIndependent(long seed) {
        var random = new Random(seed);
        drawParameters(random).forEach(this::set);
        int inputSize = input.positions() * input.channels();
        int outputSize = output.positions() * output.channels();
        float[] inputs = gaussians(samples * inputSize, random);
        float[] direction = gaussians(samples * outputSize, random);
        float[] outputs = forward(inputs);
        float[] inputGradient = backward(direction);
        Matrix packed = Matrix.allocatePacked(input.positions(), input.channels());
        for (int sample = 0; sample < samples; sample++) {
            packed.copyColumns(0, toBatch(part(inputs, sample, inputSize), input), 0, input.channels());
            assertThat(fromBatch(layer.forward(packed), output)).isEqualTo(part(outputs, sample, outputSize));
            assertClose(
                    "input gradient",
                    backward(part(direction, sample, outputSize)),
                    part(inputGradient, sample, inputSize),
                    0);
        }
    }

    private Map<String, float[]> drawParameters(Random random) {
        Map<String, float[]> values = new LinkedHashMap<>();
        for (Parameter parameter : parameters.all()) {
            float[] drawn = gaussians((int) parameter.spec().size(), random);
            for (int i = 0; i < drawn.length; i++) drawn[i] *= 0.3f;
            values.put(parameter.spec().name(), drawn);
        }
        return values;
    }

    private static float[] part(float[] values, int sample, int size) {
        return Arrays.copyOfRange(values, sample * size, (sample + 1) * size);
    }

    private static Matrix toBatch(float[] values, Shape shape) {
        return matrix(
                values.length / shape.channels(),
                shape.channels(),
                transposeEach(values, shape.channels(), shape.positions()));
    }

    private static float[] fromBatch(Matrix batch, Shape shape) {
        return transposeEach(flat(batch), shape.positions(), shape.channels());
    }

    private static float[] transposeEach(float[] values, int rows, int columns) {
        float[] result = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            int within = i % (rows * columns);
            result[i - within + within % columns * rows + within / columns] = values[i];
        }
        return result;
    }
}
