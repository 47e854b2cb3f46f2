package dev.canter.policy.agent;

import dev.canter.policy.Policy;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Updater;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoUpdater;
import dev.canter.policy.spec.NetworkSpec;
import java.util.List;

/** The three parts of an agent. To replace one, build the standard parts and wrap or swap it. */
public record AgentParts(Policy policy, Storage storage, Updater updater) {
    /** A new network, the trainer's storage and the PPO update. */
    public static AgentParts standard(AgentSetup setup) {
        return standard(setup, setup.newStorage(), List.of());
    }

    /** A new network and the PPO update, with a storage and further loss terms of the caller's. */
    public static AgentParts standard(AgentSetup setup, Storage storage, List<LossTerm> extraTerms) {
        NetworkPolicy policy = new NetworkPolicy(setup.network(), Kernels.best());
        policy.parameters().initialize(setup.seed());
        return new AgentParts(
                policy,
                storage,
                new PpoUpdater(
                        policy,
                        storage.experience(),
                        setup.ppo(),
                        List.copyOf(extraTerms),
                        setup.seed(),
                        setup.pool(),
                        setup.ranks()));
    }

    /** About what the standard parts take, in bytes. */
    public record Footprint(double storage, double network) {}

    /** Allocates nothing, so it can tell that a run would not fit. */
    public static Footprint footprint(NetworkSpec network, PpoConfig ppo, long slots, int threads) {
        return new Footprint(
                (double) slots * (double) Experience.bytesPerSlot(network),
                PpoUpdater.bytes(network, ppo, slots, threads));
    }
}
