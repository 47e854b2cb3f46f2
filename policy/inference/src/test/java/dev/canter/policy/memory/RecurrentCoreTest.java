package dev.canter.policy.memory;

import static dev.canter.policy.Numerics.assertClose;
import static dev.canter.policy.Numerics.gaussians;
import static dev.canter.policy.Numerics.slopes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.policy.Numerics;
import dev.canter.policy.Reference;
import dev.canter.policy.config.Memory;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.spec.MemorySpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RecurrentCoreTest {
    @ParameterizedTest
    @EnumSource(names = {"GRU", "LSTM"})
    void matchesPyTorch(Memory cell) {
        Reference reference = Reference.read("layers", cell.name().toLowerCase(Locale.ROOT));
        var spec = new MemorySpec("core", cell, 5, 2);
        float[] states = new float[3 * spec.stateSize()];
        for (int vector = 0; vector < spec.stateSize() / 5; vector++) {
            float[] given = reference.get(vector < 2 ? "h0" : "c0").floats();
            for (int row = 0; row < 3; row++) {
                System.arraycopy(given, (vector % 2 * 3 + row) * 5, states, row * spec.stateSize() + vector * 5, 5);
            }
        }
        for (Kernels kernels : Numerics.kernels()) {
            var core = new CoreHarness(spec, 4, 3, reference.get("mask").floats(), kernels);
            Reference given = reference.get("parameters");
            given.names()
                    .forEach(name -> core.set("core." + name, given.get(name).floats()));

            assertClose(
                    "output",
                    core.forward(reference.get("input").floats(), states),
                    reference.get("output").floats(),
                    1e-5);
            assertClose(
                    "input gradient",
                    core.backward(reference.get("output_gradient").floats()),
                    reference.get("input_gradient").floats(),
                    1e-5);
            Reference expected = reference.get("parameter_gradients");
            expected.names()
                    .forEach(name -> assertClose(
                            name,
                            core.gradient("core." + name),
                            expected.get(name).floats(),
                            1e-5));
        }
    }

    @ParameterizedTest(name = "{0} of {1} x {2} on {3} inputs")
    @CsvSource({"GRU, 1, 1, 1", "GRU, 1, 17, 3", "GRU, 3, 3, 18", "LSTM, 1, 1, 1", "LSTM, 1, 17, 3", "LSTM, 3, 3, 18"})
    void hasTheGradientsOfFiniteDifferences(Memory cell, int layers, int size, int inputs) {
        var spec = new MemorySpec("core", cell, size, layers);
        float[] mask = {1, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 0};
        for (Kernels kernels : Numerics.kernels()) {
            var random = new Random(size);
            var core = new CoreHarness(spec, inputs, 3, mask, kernels);
            Map<String, float[]> weights = draw(spec, inputs, random);
            weights.forEach(core::set);
            float[] values = gaussians(mask.length * inputs, random);
            float[] states = gaussians(3 * spec.stateSize(), random);
            float[] direction = gaussians(mask.length * size, random);
            DoubleSupplier loss = () -> {
                float[] outputs = core.forward(values, states);
                return IntStream.range(0, outputs.length)
                        .mapToDouble(i -> (double) outputs[i] * direction[i])
                        .sum();
            };

            assertThat(loss.getAsDouble()).isFinite();
            assertClose("input gradient", core.backward(direction), slopes(values, 5e-3f, loss), 2e-3);
            weights.forEach((name, drawn) -> {
                float[] expected = slopes(drawn, 5e-3f, () -> {
                    core.set(name, drawn);
                    return loss.getAsDouble();
                });
                core.set(name, drawn);
                assertClose(name, core.gradient(name), expected, 2e-3);
            });
        }
    }

    @Property(tries = 16, seed = "1")
    void packedSequencesHaveTheBitsOfAStepByStepLoop(
            @ForAll boolean lstm,
            @ForAll @IntRange(min = 1, max = 64) int steps,
            @ForAll @IntRange(min = 1, max = 8) int rows,
            @ForAll @IntRange(min = 1, max = 33) int size) {
        var random = new Random(steps + rows);
        var spec = new MemorySpec("core", lstm ? Memory.LSTM : Memory.GRU, size, 2);
        float[] mask = new float[steps * rows];
        for (int i = 0; i < mask.length; i++) mask[i] = random.nextInt(25) == 0 ? 0 : 1;
        Map<String, float[]> weights = draw(spec, 3, random);
        float[] values = gaussians(mask.length * 3, random);
        float[] states = gaussians(rows * spec.stateSize(), random);
        var packed = new CoreHarness(spec, 3, rows, mask, Kernels.best());
        var single = new CoreHarness(spec, 3, 1, new float[] {1}, Kernels.best());
        weights.forEach(packed::set);
        weights.forEach(single::set);

        float[] outputs = packed.forward(values, states);

        for (int row = 0; row < rows; row++) {
            float[] state = part(states, row, spec.stateSize());
            for (int at = row; at < mask.length; at += rows) {
                if (mask[at] == 0) Arrays.fill(state, 0);
                assertThat(single.forward(part(values, at, 3), state)).isEqualTo(part(outputs, at, size));
                state = single.lastStates();
            }
            assertThat(state).isEqualTo(part(packed.lastStates(), row, spec.stateSize()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GRU", "LSTM"})
    void aGradientThatIsNotFiniteLeavesNoTraceInTheNext(Memory cell) {
        var spec = new MemorySpec("core", cell, 5, 2);
        for (Kernels kernels : Numerics.kernels()) {
            var random = new Random(1);
            var core = new CoreHarness(spec, 2, 1, new float[] {1, 1, 1}, kernels);
            draw(spec, 2, random).forEach(core::set);
            float[] direction = gaussians(15, random);
            float[] poison = direction.clone();
            poison[14] = Float.NaN;
            core.forward(gaussians(6, random), new float[spec.stateSize()]);
            float[] before = core.backward(direction);

            assertThat(core.backward(poison)[0]).isNaN();

            assertThat(core.backward(direction)).isEqualTo(before);
        }
    }

    private static Map<String, float[]> draw(MemorySpec spec, int inputs, Random random) {
        Map<String, float[]> weights = new LinkedHashMap<>();
        for (ParameterSpec parameter : spec.parameters(inputs)) {
            float[] drawn = gaussians((int) parameter.size(), random);
            for (int i = 0; i < drawn.length; i++) drawn[i] *= 0.4f;
            weights.put(parameter.name(), drawn);
        }
        return weights;
    }

    private static float[] part(float[] values, int index, int size) {
        return Arrays.copyOfRange(values, index * size, (index + 1) * size);
    }
}
