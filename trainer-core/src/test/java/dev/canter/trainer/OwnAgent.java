package dev.canter.trainer;

import dev.canter.policy.Policy;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.learning.RolloutStorage;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A user's agent manager, which each test defines for itself. */
public final class OwnAgent implements AgentManagerFactory {
    private static final ScopedValue<Function<AgentSetup, AgentManager>> MAKER = ScopedValue.newInstance();

    /** Rebuilds its policy from a checkpoint, while it is bound. */
    public static final ScopedValue<Function<Checkpoint, Policy>> LOADER = ScopedValue.newInstance();

    public static TrainingResult train(Training.Builder builder, Function<AgentSetup, AgentManager> maker) {
        return ScopedValue.where(MAKER, maker).call(builder.set("rl.agent.type", "own")::run);
    }

    /** Shows each rollout after it was learned from, while the input statistics are still those of acting. */
    public static TrainingResult inspect(Training.Builder builder, BiConsumer<RolloutStorage, Policy> inspector) {
        return train(builder, setup -> new SingleAgentManager(setup, AgentParts.standard(setup)) {
            @Override
            public void afterUpdate() {
                inspector.accept((RolloutStorage) storage(), policy());
                super.afterUpdate();
            }
        });
    }

    @Override
    public String name() {
        return "own";
    }

    @Override
    public Optional<Policy> loadPolicy(Checkpoint checkpoint) {
        return LOADER.isBound() ? Optional.of(LOADER.get().apply(checkpoint)) : Optional.empty();
    }

    @Override
    public AgentManager create(AgentSetup setup) {
        return MAKER.get().apply(setup);
    }
}
