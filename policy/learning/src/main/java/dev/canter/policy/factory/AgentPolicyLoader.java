package dev.canter.policy.factory;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.network.CustomPolicies;
import java.util.Optional;

/** Rebuilds a custom policy through the {@link AgentManagerFactory} that trained it. */
public final class AgentPolicyLoader implements CustomPolicies.Loader {
    @Override
    public Optional<Policy> load(String agentType, Checkpoint checkpoint) {
        return AgentManagerFactory.registry()
                .find(agentType)
                .map(factory -> factory.loadPolicy(checkpoint)
                        .orElseThrow(() -> new BadInputException(checkpoint.source()
                                + " was trained with the policy of rl.agent.type = " + agentType
                                + ", and its network alone would act differently; implement loadPolicy in "
                                + factory.getClass().getName())));
    }
}
