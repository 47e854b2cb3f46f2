package dev.canter.trainer.run;

import dev.canter.common.BadInputException;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.compute.ByteSizes;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.trainer.config.Config;

/** Estimates a run's heap, so that one that cannot fit is refused before anything large is allocated. */
final class MemoryCheck {
    /** A shard holds each row's observation, its final observation, a saved copy, and some bookkeeping. */
    private static final int OBSERVATION_COPIES = 4;

    private static final int BYTES_PER_ROW = 600;

    /** The collector needs room of its own, and long-lived arrays must fit in its old generation. */
    private static final double USABLE_HEAP = 0.65;

    private final Config config;
    private final NetworkSpec network;
    private final AgentParts.Footprint agent;
    private final double environments;

    MemoryCheck(ComputeBackend backend, Config config, NetworkSpec network, long slots) {
        this.config = config;
        this.network = network;
        agent = AgentParts.footprint(
                backend, network, config.ppo(), slots, config.run().threadCount());
        double observation = (double) network.environment().observations().bytesPerRow();
        environments = config.run().numEnvironments() * (BYTES_PER_ROW + OBSERVATION_COPIES * observation);
    }

    /** What the trainer's own heap must hold. */
    double bytes() {
        return agent.storage() + agent.network() + environments;
    }

    void require(long heapBytes) {
        double usable = USABLE_HEAP * (double) heapBytes;
        if (bytes() <= usable) return;
        boolean images = network.environment().observations().inputs().stream()
                .anyMatch(group -> group.shape().size() == 3);
        String networkSettings = images
                ? "policy.encoder, the size of the images, and the length of a sequence or a minibatch"
                : "policy.hidden = " + config.policy().hidden();
        throw new BadInputException(("the run needs about %s of memory, but a heap of %s holds %s: %s for the rollout"
                        + " (num_environments = %s x rl.ppo.num_steps = %s), %s for the network (%s) and %s for the"
                        + " environments. Lower these settings, or raise the heap with -Xmx in CANTER_JAVA_OPTS")
                .formatted(
                        ByteSizes.format(bytes()),
                        ByteSizes.format((double) heapBytes),
                        ByteSizes.format(usable),
                        ByteSizes.format(agent.storage()),
                        config.run().numEnvironments(),
                        config.ppo().numSteps(),
                        ByteSizes.format(agent.network()),
                        networkSettings,
                        ByteSizes.format(environments)));
    }
}
