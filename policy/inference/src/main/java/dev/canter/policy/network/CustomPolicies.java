package dev.canter.policy.network;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Marks and loads the checkpoints of a custom agent manager that acts through its own {@link Policy}. The network in
 * such a checkpoint would by itself take other actions than the trained policy, so the agent's code must rebuild it.
 */
public final class CustomPolicies {
    /** The service through which {@code canter-policy}, if it is installed, lets an agent type rebuild its policy. */
    public interface Loader {
        /** Empty if no agent has this name. */
        Optional<Policy> load(String agentType, Checkpoint checkpoint);
    }

    private static final String AGENT = "custom_policy";

    private CustomPolicies() {}

    /** Whether a policy has code of its own, so that a checkpoint's network does not fully describe it. */
    public static boolean isCustom(Policy policy) {
        return !(policy instanceof NetworkPolicy || policy instanceof DevicePolicy);
    }

    /** Records the {@code rl.agent.type} in the checkpoint, if the policy is custom. */
    public static void mark(Checkpoint checkpoint, Policy policy, String agentType) {
        if (isCustom(policy)) checkpoint.put(AGENT, agentType);
    }

    /** The {@code rl.agent.type} that a checkpoint is marked with. */
    public static Optional<String> agentOf(Checkpoint checkpoint) {
        return Optional.ofNullable(checkpoint.metadata().get(AGENT));
    }

    /**
     * The custom policy of a checkpoint, rebuilt by its agent type; empty if the checkpoint is not marked.
     *
     * @throws BadInputException if the agent is not installed, or does not rebuild it
     */
    public static Optional<Policy> load(Checkpoint checkpoint) {
        return agentOf(checkpoint)
                .map(agent -> ServiceLoader.load(Loader.class).stream()
                        .flatMap(loader -> loader.get().load(agent, checkpoint).stream())
                        .findFirst()
                        .orElseThrow(() -> new BadInputException(checkpoint.source()
                                + " was trained with the policy of rl.agent.type = " + agent
                                + ", which is not installed; put it on the class path, as with --classpath")));
    }
}
