package dev.canter.policy.agent;

import dev.canter.common.Named;
import dev.canter.common.Registry;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import java.util.Optional;
import java.util.ServiceLoader;

/** A service that sets up an agent manager. {@code rl.agent.type} picks one. */
public interface AgentManagerFactory extends Named {
    AgentManager create(AgentSetup setup);

    /**
     * Rebuilds the agent's policy from a checkpoint, for evaluation, playback or deployment. It is called only if the
     * agent trained with its own {@link Policy} class. If it returns nothing, such a checkpoint is refused.
     */
    default Optional<Policy> loadPolicy(Checkpoint checkpoint) {
        return Optional.empty();
    }

    static Registry<AgentManagerFactory> registry() {
        return new Registry<>("agent manager", ServiceLoader.load(AgentManagerFactory.class));
    }
}
