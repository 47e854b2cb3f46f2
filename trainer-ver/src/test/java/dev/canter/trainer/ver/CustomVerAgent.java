package dev.canter.trainer.ver;

import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A user's agent manager, which each test defines for itself. */
public final class CustomVerAgent implements AgentManagerFactory {
    private static final ScopedValue<Function<AgentSetup, AgentManager>> MAKER = ScopedValue.newInstance();

    static TrainingResult train(Training.Builder builder, Function<AgentSetup, AgentManager> maker) {
        return ScopedValue.where(MAKER, maker).call(builder.set("rl.agent.type", "own")::run);
    }

    /** Shows the agent before each update, with the rollout in its storage. */
    static TrainingResult inspect(Training.Builder builder, Consumer<AgentManager> inspector) {
        return train(builder, setup -> new SingleAgentManager(setup, AgentParts.standard(setup)) {
            @Override
            public Map<String, Double> update() {
                inspector.accept(this);
                return super.update();
            }
        });
    }

    @Override
    public String name() {
        return "own";
    }

    @Override
    public AgentManager create(AgentSetup setup) {
        return MAKER.get().apply(setup);
    }
}
