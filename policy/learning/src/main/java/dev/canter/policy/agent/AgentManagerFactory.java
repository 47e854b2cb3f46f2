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
     * Rebuilds the agent's policy from a checkpoint, to be evaluated, played or deployed. It is asked only of an agent
     * that trained with a {@link Policy} of its own, whose checkpoints are refused if this is empty.
     */
    default Optional<Policy> loadPolicy(Checkpoint checkpoint) {
        return Optional.empty();
    }

    static Registry<AgentManagerFactory> registry() {
        return new Registry<>("agent manager", ServiceLoader.load(AgentManagerFactory.class));
    }
}
