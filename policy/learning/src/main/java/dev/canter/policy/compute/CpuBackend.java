package dev.canter.policy.compute;

import dev.canter.common.ParallelFor;
import dev.canter.common.validation.Problems;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;

/** The built-in backend, which runs every layer and loss on the threads of this process. */
public final class CpuBackend implements ComputeBackend {
    public static final String NAME = "cpu";

    /** Provides {@code device = cpu}. */
    static final class Provider implements DeviceProvider {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public ComputeBackend open(DeviceRequest request) {
            new Problems()
                    .require(request.number().isEmpty(), "device", request.device(), "cpu, without a number")
                    .collect(() -> request.usesTf32(false))
                    .throwIfAny();
            return new CpuBackend();
        }

        @Override
        public List<String> describeDevices() {
            return List.of();
        }
    }

    /** The weights, their transposes and two moments, and all but the transposes again while they are being saved. */
    private static final int WEIGHT_COPIES = 7;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return Kernels.best().description();
    }

    @Override
    public List<String> unsupportedParts(NetworkSpec network, List<Loss> losses) {
        return List.of();
    }

    @Override
    public Policy place(NetworkPolicy policy) {
        return policy;
    }

    @Override
    public GradientEngine newEngine(
            Policy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks) {
        return new CpuGradientEngine((NetworkPolicy) policy, experience, config, pool, ranks);
    }

    @Override
    public double heapBytes(NetworkSpec network, EngineConfig config, int threads) {
        WorkPlan plan = WorkPlan.of(network, config);
        double weights =
                network.parameters().stream().mapToDouble(ParameterSpec::floats).sum();
        double floatsPerThread = network.towers().stream()
                .mapToDouble(tower -> (double) tower.workspace(true) * plan.chunkCapacity()
                        + tower.workspace(false) / 2.0 * NetworkPolicy.batchFor(network, false))
                .sum();
        return Float.BYTES
                * ((WEIGHT_COPIES + plan.maxSlices()) * weights
                        + threads * floatsPerThread
                        + WholeMinibatchLosses.floats(network, config));
    }
}
