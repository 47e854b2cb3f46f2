package dev.canter.gpu.network;

import static dev.canter.policy.Numerics.assertClose;

import dev.canter.gpu.TestDevices;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GpuLayer;
import dev.canter.gpu.layer.GpuLayers;
import dev.canter.gpu.layer.GradientSums;
import dev.canter.gpu.layer.LayerInput;
import dev.canter.gpu.layer.WeightLayout;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Reference;
import dev.canter.policy.compute.Minibatch;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.Memory;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Parameters;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The layers on a device against PyTorch's numbers. */
@Tag("slow")
class ReferenceLayersTest {
    private static final double TOLERANCE = 1e-4;

    private Gpu gpu;
    private Workspace workspace;
    private Reference reference;
    private Parameters parameters;
    private GradientSums sums;
    private GpuContext context;

    @BeforeEach
    void open() {
        gpu = TestDevices.openGpu();
        workspace = new Workspace(gpu);
    }

    @AfterEach
    void close() {
        if (gpu == null) return;
        workspace.close();
        gpu.close();
    }

    static Stream<Arguments> layers() {
        return Stream.of(
                Arguments.of("linear", new Dense("layer", 19, Activation.NONE, 1)),
                Arguments.of("tanh", new Dense("layer", 11, Activation.TANH, 1)),
                Arguments.of("elu", new Dense("layer", 11, Activation.ELU, 1)),
                Arguments.of("sigmoid", new Dense("layer", 11, Activation.SIGMOID, 1)),
                Arguments.of("conv_strided", new Conv("layer", 3, 4, 2, 0, 1, true, Activation.NONE)),
                Arguments.of("conv_padded", new Conv("layer", 6, 3, 2, 1, 2, false, Activation.NONE)),
                Arguments.of("group_norm", new GroupNorm("layer", 2, Activation.NONE)),
                Arguments.of("max_pool", new MaxPool(3, 2, 1)),
                Arguments.of("average_pool", new AveragePool(2, 2)));
    }

    @ParameterizedTest
    @MethodSource
    void layers(String name, LayerSpec spec) {
        reference = Reference.read("layers", name);
        List<Integer> sizes = reference.get("input").shape();
        Shape shape =
                sizes.size() == 2 ? Shape.vector(sizes.get(1)) : new Shape(sizes.get(2), sizes.get(3), sizes.get(1));
        declare(spec.parameters(shape), sizes.getFirst());
        // The cases of activations have no weights, so their dense layer passes its input on.
        if (spec instanceof Dense && reference.get("parameters").names().isEmpty()) {
            for (int i = 0; i < shape.channels(); i++) {
                parameters.get("layer.weight").values().set(i, i, 1);
            }
        }
        DeviceBuffer input = context.batchOf(shape);
        GpuLayer layer = GpuLayers.create(spec, new LayerInput(input, shape, true), context);

        check(layer, input, spec.output(shape), this::channelsLast, () -> {});
    }

    @ParameterizedTest
    @ValueSource(strings = {"GRU", "LSTM"})
    void memories(Memory cell) {
        reference = Reference.read("layers", cell.name().toLowerCase(Locale.ROOT));
        var spec = new MemorySpec("layer", cell, 5, 2);
        int steps = 6;
        int rows = 3;
        declare(spec.parameters(4), steps * rows);
        BatchTable table = BatchTable.declare(workspace, steps * rows, steps);
        var records = new Records(null, workspace.buffer(steps * rows * spec.stateSize()), spec.stateSize(), 0, table);
        DeviceBuffer input = context.batchOf(Shape.vector(4));
        var first = new GpuRecurrentLayer(spec, 0, 0, new LayerInput(input, Shape.vector(4), true), records, context);
        var second = new GpuRecurrentLayer(
                spec, 1, 0, new LayerInput(first.output(), Shape.vector(5), true), records, context);

        // A mask of 0 starts a sequence from zeros. Only the first step of each row may start from the given state.
        float[] mask = rowByRow(reference.get("mask"));
        boolean[] continues = new boolean[mask.length];
        float[] states = new float[mask.length * spec.stateSize()];
        for (int i = 0; i < mask.length; i++) continues[i] = i % steps > 0 && mask[i] > 0;
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < spec.stateSize(); i++) {
                float given = rowByRow(reference.get(i < 10 ? "h0" : "c0"))[row * 10 + i % 10];
                states[row * steps * spec.stateSize() + i] = given * mask[row * steps];
            }
        }
        Minibatch batch = new Minibatch(IntStream.range(0, mask.length).toArray(), continues).select(0, mask.length);

        check(stack(first, second), input, Shape.vector(5), this::rowByRow, () -> {
            var room = MemorySegment.ofArray(new int[(int) table.maxWords(true)]);
            workspace.write(table.write(room, batch, mask.length, 1, 0, new long[mask.length]), table.buffer(), 0);
            workspace.write(MemorySegment.ofArray(states), records.buffer(), 0);
        });
    }

    private static GpuLayer stack(GpuLayer first, GpuLayer second) {
        return new GpuLayer() {
            @Override
            public DeviceBuffer output() {
                return second.output();
            }

            @Override
            public void forward(Commands commands, int samples) {
                first.forward(commands, samples);
                second.forward(commands, samples);
            }

            @Override
            public DeviceBuffer backward(Commands commands, int samples, DeviceBuffer gradient) {
                return first.backward(commands, samples, second.backward(commands, samples, gradient));
            }
        };
    }

    private void declare(List<ParameterSpec> specs, int samples) {
        parameters = new Parameters(specs);
        for (String name : reference.get("parameters").names()) {
            parameters
                    .get("layer." + name)
                    .write(reference.get("parameters").get(name).floats(), parameters.values());
        }
        var layout = new WeightLayout(parameters);
        sums = new GradientSums(workspace, layout.words(), samples);
        context = new GpuContext(workspace, layout, workspace.buffer(layout.words()), samples, sums);
    }

    private void check(
            GpuLayer layer, DeviceBuffer input, Shape output, Function<Reference, float[]> order, Runnable fill) {
        DeviceBuffer gradient = context.batchOf(output);
        var commands = new Commands();
        layer.forward(commands, context.capacity());
        DeviceBuffer inputGradient = layer.backward(commands, context.capacity(), gradient);
        sums.finalSum().accept(commands, context.capacity());
        workspace.allocate();
        workspace.write(WeightLayout.mirrored(parameters.values()), context.weights(), 0);
        workspace.write(MemorySegment.ofArray(order.apply(reference.get("input"))), input, 0);
        workspace.write(MemorySegment.ofArray(order.apply(reference.get("output_gradient"))), gradient, 0);
        fill.run();

        workspace.prepare(commands).run();

        Map.of("output", layer.output(), "input_gradient", inputGradient).forEach((name, buffer) -> {
            float[] expected = order.apply(reference.get(name));
            float[] found = new float[expected.length];
            workspace.read(buffer, 0, MemorySegment.ofArray(found));
            assertClose(name, found, expected, TOLERANCE);
        });
        float[] gradients = new float[parameters.values().length];
        workspace.read(sums.gradient(), 0, WeightLayout.mirrored(gradients));
        Reference expected = reference.get("parameter_gradients");
        for (String name : expected.names()) {
            assertClose(
                    name,
                    parameters.get("layer." + name).read(gradients).floats(),
                    expected.get(name).floats(),
                    TOLERANCE);
        }
    }

    /** PyTorch's images have their channels first. */
    private float[] channelsLast(Reference tensor) {
        return swapAxes(tensor.floats(), tensor.shape().get(0), tensor.shape().get(1), 1);
    }

    /** PyTorch's sequences have their time, or their layer, first. */
    private float[] rowByRow(Reference tensor) {
        List<Integer> shape = tensor.shape();
        return swapAxes(tensor.floats(), 1, shape.get(0), shape.size() > 2 ? shape.get(2) : 1);
    }

    /** Turns the axes (outer, a, b, inner) into (outer, b, a, inner). */
    private static float[] swapAxes(float[] values, int outer, int a, int inner) {
        int b = values.length / outer / a / inner;
        float[] swapped = new float[values.length];
        for (int i = 0; i < values.length / inner; i++) {
            System.arraycopy(values, i * inner, swapped, ((i / (a * b) * b + i % b) * a + i / b % a) * inner, inner);
        }
        return swapped;
    }
}
