package dev.canter.policy.agent;

import dev.canter.common.ParallelFor;
import dev.canter.policy.Collective;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.spec.NetworkSpec;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/**
 * What an {@link AgentManagerFactory} builds an agent manager from.
 *
 * @param rows the number of environments on this rank
 * @param progress how much of the run is done, from 0 to 1
 * @param rateDecay the factor on the learning rate at a progress, if decay is on
 * @param storage makes the kind of storage that the trainer fills
 * @param backend the device that the setting {@code device} names, on which {@link AgentParts#standard} builds
 */
@SuppressWarnings("exports") // only Canter's own modules call a backend
public record AgentSetup(
        NetworkSpec network,
        PpoConfig ppo,
        int rows,
        long seed,
        ParallelFor pool,
        Collective ranks,
        DoubleSupplier progress,
        DoubleUnaryOperator rateDecay,
        Function<AgentSetup, Storage> storage,
        ComputeBackend backend) {
    public static final DoubleUnaryOperator LINEAR_DECAY = progress -> 1 - progress;

    /** A setup on the CPU, whose storage is a {@link LockstepStorage}. */
    public AgentSetup(
            NetworkSpec network,
            PpoConfig ppo,
            int rows,
            long seed,
            ParallelFor pool,
            Collective ranks,
            DoubleSupplier progress,
            DoubleUnaryOperator rateDecay) {
        this(
                network,
                ppo,
                rows,
                seed,
                pool,
                ranks,
                progress,
                rateDecay,
                setup -> new LockstepStorage(setup.network(), setup.ppo(), setup.rows(), setup.pool(), setup.ranks()),
                new CpuBackend());
    }

    public AgentSetup withStorage(Function<AgentSetup, Storage> other) {
        return new AgentSetup(network, ppo, rows, seed, pool, ranks, progress, rateDecay, other, backend);
    }

    /**
     * The same setup on another device.
     *
     * @hidden
     */
    public AgentSetup withBackend(ComputeBackend other) {
        return new AgentSetup(network, ppo, rows, seed, pool, ranks, progress, rateDecay, storage, other);
    }

    public Storage newStorage() {
        return storage.apply(this);
    }
}
