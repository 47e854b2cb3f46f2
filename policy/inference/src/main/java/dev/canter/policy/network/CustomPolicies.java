package dev.canter.policy.network;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.checkpoint.Checkpoint;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Marks and loads the checkpoints of an agent that acts through a {@link Policy} of its own. Their network alone would
 * take other actions than those that were trained.
 */
public final class CustomPolicies {
    /** The service through which the learning module, if it is installed, offers its agents' policies. */
    public interface Loader {
        /** Empty if no agent has this name. */
        Optional<Policy> load(String agentType, Checkpoint checkpoint);
    }

    private static final String AGENT = "custom_policy";

    private CustomPolicies() {}

    /** Whether a policy is more than a network that a checkpoint describes. */
    public static boolean isCustom(Policy policy) {
        return !(policy instanceof NetworkPolicy);
    }

    /** Names the agent in the checkpoint, if its policy is custom. */
    public static void mark(Checkpoint checkpoint, Policy policy, String agentType) {
        if (isCustom(policy)) checkpoint.put(AGENT, agentType);
    }

    /** The {@code rl.agent.type} that a checkpoint is marked with. */
    public static Optional<String> agentOf(Checkpoint checkpoint) {
        return Optional.ofNullable(checkpoint.metadata().get(AGENT));
    }

    /**
     * Has the agent rebuild its policy; empty if the checkpoint is not marked.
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
