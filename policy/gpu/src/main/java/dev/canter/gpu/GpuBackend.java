package dev.canter.gpu;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.gpu.acting.GpuPolicy;
import dev.canter.gpu.check.StartupCheck;
import dev.canter.gpu.learning.GpuGradientEngine;
import dev.canter.gpu.network.GpuNetwork;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Workspaces;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.compute.ByteSizes;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoLoss;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.ppo.ValueLoss;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs and trains networks on one open device. */
final class GpuBackend implements ComputeBackend {
    /**
     * The host's copy of the weights, and while they are saved both moments and the three tensors. The check at the
     * start of a run takes more for a moment: a learner on the CPU, and two saved states.
     */
    private static final int WEIGHT_COPIES = 17;

    private final String name;
    private final String description;
    private final Gpu gpu;
    private final @Nullable Supplier<Gpu> inFloat32;
    private final int sharers;
    private final Workspaces workspaces;
    private boolean holdsPolicy;

    /**
     * Takes over {@code gpu}.
     *
     * @param inFloat32 opens the same device without TF32; null if {@code gpu} does not use TF32
     * @param sharers the number of ranks that use this device
     */
    GpuBackend(String name, String description, Gpu gpu, @Nullable Supplier<Gpu> inFloat32, int sharers) {
        this.name = name;
        this.description = description;
        this.gpu = gpu;
        this.inFloat32 = inFloat32;
        this.sharers = sharers;
        workspaces = new Workspaces(gpu);
    }

    Gpu gpu() {
        return gpu;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public List<String> unsupportedParts(NetworkSpec network, List<Loss> losses) {
        Stream<String> ownLosses = losses.stream()
                .filter(loss -> !(loss instanceof PpoLoss || loss instanceof ValueLoss))
                .map(loss -> "the loss " + loss.name());
        return Stream.concat(GpuNetwork.unsupportedLayers(network).stream(), ownLosses)
                .toList();
    }

    @Override
    public List<String> checkRun(NetworkSpec network, PpoConfig ppo, long slots, int rows) {
        PpoObjective objective = PpoObjective.of(ppo, List.of());
        requireSupport(network, objective.losses());
        MemoryEstimate memory = MemoryEstimate.of(gpu, network, objective.engineConfig(network, slots), slots, rows);
        memory.require(gpu, name, sharers);
        return List.of("Device memory: about " + ByteSizes.format(memory.total()) + "; " + runTrial(network, ppo));
    }

    /**
     * The trial has a backend of its own, so that its memory is free again afterwards. It computes in float32, because
     * TF32 changes the gradient of a few samples in a deep network as much as a fault would.
     */
    private String runTrial(NetworkSpec network, PpoConfig ppo) {
        try (Gpu exact = inFloat32 == null ? null : inFloat32.get()) {
            var trial = new GpuBackend(name, description, exact == null ? gpu : exact, null, sharers);
            try (var _ = trial.workspaces) {
                return StartupCheck.require(trial, network, ppo);
            }
        }
    }

    @Override
    public void checkActing(NetworkSpec network, int rows) {
        MemoryEstimate.requireRoomToAct(gpu, name, network, rows);
    }

    @Override
    public Policy place(NetworkPolicy policy) {
        requireSupport(policy.spec(), List.of());
        holdsPolicy = true;
        return new GpuPolicy(workspaces, policy);
    }

    @Override
    public void requireUsed(String user) {
        if (holdsPolicy) return;
        throw new BadInputException("device = " + name + ", but " + user + " brings a policy of its own, which runs on"
                + " the CPU; build on AgentParts.standard, or set device=cpu");
    }

    @Override
    public GradientEngine newEngine(
            Policy policy, Experience experience, EngineConfig config, ParallelFor pool, Collective ranks) {
        return new GpuGradientEngine(workspaces.add(), (GpuPolicy) policy, experience, config, ranks);
    }

    @Override
    public double heapBytes(NetworkSpec network, EngineConfig config, int threads) {
        return (double) Float.BYTES
                * WEIGHT_COPIES
                * network.parameters().stream()
                        .mapToDouble(ParameterSpec::floats)
                        .sum();
    }

    @Override
    public Map<String, Double> drainCounters() {
        return workspaces.traffic().drain();
    }

    @Override
    public void close() {
        workspaces.close();
        gpu.close();
    }
}
