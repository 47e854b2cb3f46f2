package dev.canter.gpu.check;

import dev.canter.env.settings.Binder;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How far a device's results lie from the CPU's, on the same made-up rollout and update. Each error is relative to the
 * size of the CPU's result, and infinite if only one of the two is finite.
 *
 * @param acting the worst of actions, log-probabilities, values and memories
 * @param learning the worst of the tensors of the saved state, which hold the gradient as Adam's moments
 * @param metrics the worst of the update's metrics
 */
record Discrepancy(Worst acting, Worst learning, Worst metrics) {
    /** The largest of some errors, and the name of what has it. */
    record Worst(String name, double error) {
        static final Worst NONE = new Worst("nothing", 0);

        Worst or(String other, double otherError) {
            if (Double.isNaN(otherError)) return or(other, Double.POSITIVE_INFINITY);
            return otherError > error ? new Worst(other, otherError) : this;
        }
    }

    /** Large enough for a step to show in the weights, and smooth enough for a tiny gradient to make a tiny step. */
    private static final Map<String, Object> VISIBLE_STEP =
            Map.of("lr", 0.005, "eps", 0.001, "max_skipped_steps", 1000);

    /** A tensor counts as at least this share of all of its kind, since one that should be 0 is only rounding. */
    private static final double MIN_SHARE = 0.01;

    private static final List<String> KINDS = List.of(Policy.PREFIX, "optimizer.mean.", "optimizer.square.");

    /**
     * {@code settings} replace those of {@code ppo}, by their keys without {@code rl.ppo.}. {@code helper} acts for
     * half of the rows.
     */
    static Discrepancy measure(
            ComputeBackend backend,
            NetworkSpec network,
            PpoConfig ppo,
            Map<String, Object> settings,
            int rows,
            Executor helper) {
        Map<String, Object> values = new HashMap<>(Binder.values("", ppo));
        values.putAll(VISIBLE_STEP);
        values.putAll(settings);
        PpoConfig config = Binder.bind(PpoConfig.class, "", values);
        var cpu = new TrialAgent(new CpuBackend(), network, config, rows);
        var device = new TrialAgent(backend, network, config, rows);

        int otherDraws = 0;
        for (int step = 0; step < config.numSteps(); step++) {
            cpu.act(step, Runnable::run);
            device.act(step, helper);
            otherDraws += alignDecisions(cpu.samples(), device.samples(), cpu.slotsOf(step));
        }
        cpu.endRollout();
        device.endRollout();
        otherDraws += alignDecisions(cpu.samples(), device.samples(), cpu.slotsOf(config.numSteps()));
        // One draw may fall so near the border of two options that rounding decides it.
        Worst acting = compare(cpu.samples(), device.samples()).or("the discrete actions", otherDraws > 1 ? 1 : 0);

        Map<String, Double> expected = cpu.learn();
        Map<String, Double> found = device.learn();
        Worst metrics = Worst.NONE;
        for (var metric : expected.entrySet()) {
            double gap = found.getOrDefault(metric.getKey(), Double.NaN) - metric.getValue();
            metrics = metrics.or(metric.getKey(), Math.abs(gap) / (1 + Math.abs(metric.getValue())));
        }
        return new Discrepancy(acting, compare(cpu.state(), device.state()), metrics);
    }

    Worst worst() {
        return acting.or(learning.name, learning.error).or(metrics.name, metrics.error);
    }

    /** Gives the device the CPU's decisions where they differ, so that both go on alike. Returns how many slots did. */
    private static int alignDecisions(Samples cpu, Samples device, int[] slots) {
        int width = cpu.actions().space().discreteWidth();
        int[] expected = cpu.actions().discrete();
        int[] found = device.actions().discrete();
        int differing = 0;
        for (int slot : slots) {
            int from = slot * width;
            if (Arrays.equals(expected, from, from + width, found, from, from + width)) continue;
            differing++;
            System.arraycopy(expected, from, found, from, width);
            device.logProbabilities()[slot] = cpu.logProbabilities()[slot];
            int next = cpu.stateSize() == 0 ? 0 : cpu.successor(slot) * cpu.stateSize();
            System.arraycopy(cpu.states(), next, device.states(), next, cpu.stateSize());
        }
        return differing;
    }

    private static Worst compare(Samples cpu, Samples device) {
        Map<String, Function<Samples, float[]>> results = Map.of(
                "the values", Samples::values,
                "the log-probabilities", Samples::logProbabilities,
                "the continuous actions", samples -> samples.actions().continuous(),
                "the distributions", Samples::distributions,
                "the memory", Samples::states,
                "the frozen features", Samples::features);
        Worst worst = Worst.NONE;
        for (var result : results.entrySet()) {
            Function<Samples, Values> values = result.getValue().andThen(Values::of);
            worst = worst.or(result.getKey(), relativeError(values.apply(cpu), values.apply(device), 1));
        }
        return worst;
    }

    private static Worst compare(Checkpoint cpu, Checkpoint device) {
        Map<String, Double> squaresByKind = new HashMap<>();
        cpu.tensors().forEach((name, tensor) -> {
            if (tensor.type() == Tensor.Type.F32) {
                squaresByKind.merge(kindOf(name), Values.of(tensor).squares(), Double::sum);
            }
        });
        Worst worst = Worst.NONE;
        for (var entry : cpu.tensors().entrySet()) {
            String name = entry.getKey();
            boolean isFloats = entry.getValue().type() == Tensor.Type.F32;
            double floor = isFloats ? MIN_SHARE * Math.sqrt(squaresByKind.getOrDefault(kindOf(name), 0.0)) : 1;
            worst = worst.or(name, relativeError(Values.of(entry.getValue()), Values.of(device.tensor(name)), floor));
        }
        return worst;
    }

    private static String kindOf(String tensor) {
        return KINDS.stream().filter(tensor::startsWith).findFirst().orElse(tensor);
    }

    /** Equal values are no error even if not finite, as are a masked log-probability and a statistic that is off. */
    private static double relativeError(Values expected, Values found, double floor) {
        double gaps = 0;
        for (int i = 0; i < expected.count; i++) {
            double wanted = expected.at.applyAsDouble(i);
            double got = found.at.applyAsDouble(i);
            if (Double.compare(wanted, got) != 0) gaps += (wanted - got) * (wanted - got);
        }
        return gaps == 0 ? 0 : Math.sqrt(gaps) / (Math.sqrt(expected.squares()) + floor);
    }

    /**
     * An array of any type of number. It is not copied, since the largest tensor may be most of the heap's spare room.
     */
    private record Values(int count, IntToDoubleFunction at) {
        static Values of(float[] values) {
            return new Values(values.length, i -> values[i]);
        }

        static Values of(Tensor tensor) {
            if (tensor.type() == Tensor.Type.F32) return of(tensor.floats());
            double[] values = tensor.type() == Tensor.Type.F64
                    ? tensor.doubles()
                    : Arrays.stream(tensor.longs()).asDoubleStream().toArray();
            return new Values(values.length, i -> values[i]);
        }

        /** Of the finite values. */
        double squares() {
            return IntStream.range(0, count)
                    .mapToDouble(at)
                    .filter(Double::isFinite)
                    .map(value -> value * value)
                    .sum();
        }
    }
}
