package dev.canter.policy.agent;

import dev.canter.policy.Policy;
import dev.canter.policy.compute.Column;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.PerSampleLoss;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Updater;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.ppo.PpoUpdater;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;

/** The three parts of an agent. To replace one, build the standard parts and then wrap or swap that part. */
public record AgentParts(Policy policy, Storage storage, Updater updater) {
    /** A new network, the trainer's storage and the PPO update. */
    public static AgentParts standard(AgentSetup setup) {
        return standard(setup, setup.newStorage(), List.of());
    }

    /** A new network and the PPO update, with the caller's storage and with extra terms in the loss. */
    public static AgentParts standard(AgentSetup setup, Storage storage, List<LossTerm> extraTerms) {
        List<Loss> losses = extraTerms.stream().<Loss>map(PerSampleLoss::new).toList();
        return create(setup, storage, losses);
    }

    static AgentParts create(AgentSetup setup, Storage storage, List<Loss> auxiliaryLosses) {
        ComputeBackend backend = setup.backend();
        var objective = PpoObjective.of(setup.ppo(), auxiliaryLosses);
        backend.requireSupport(setup.network(), objective.losses());
        var weights = new NetworkPolicy(setup.network(), Kernels.best());
        weights.parameters().initialize(setup.seed());
        Policy policy = backend.place(weights);
        var updater = new PpoUpdater(
                backend, policy, storage.experience(), objective, setup.seed(), setup.pool(), setup.ranks());
        return new AgentParts(policy, storage, updater);
    }

    /** About how many bytes of heap the storage takes, and how many the network and its updater take. */
    public record Footprint(double storage, double network) {}

    /** Estimates the size of the standard parts without building them, so that a run that is too large is refused. */
    public static Footprint footprint(NetworkSpec network, PpoConfig ppo, long slots, int threads) {
        return footprint(new CpuBackend(), network, ppo, slots, threads);
    }

    /**
     * The same on any device.
     *
     * @hidden
     */
    @SuppressWarnings("exports")
    public static Footprint footprint(
            ComputeBackend backend, NetworkSpec network, PpoConfig ppo, long slots, int threads) {
        return footprint(backend, network, PpoObjective.of(ppo, List.of()), slots, threads);
    }

    static Footprint footprint(
            ComputeBackend backend, NetworkSpec network, PpoObjective objective, long slots, int threads) {
        EngineConfig engine = objective.engineConfig(network, slots);
        long columnFloats = engine.columns().stream().mapToLong(Column::width).sum();
        long bytesPerSlot = Experience.bytesPerSlot(network) + Float.BYTES * columnFloats;
        return new Footprint((double) slots * (double) bytesPerSlot, backend.heapBytes(network, engine, threads));
    }
}
