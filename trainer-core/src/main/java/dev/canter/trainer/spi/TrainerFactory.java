package dev.canter.trainer.spi;

import dev.canter.common.BadInputException;
import dev.canter.common.Named;
import dev.canter.common.Registry;
import dev.canter.env.EnvFactory;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentManagerFactory;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.trainer.config.Config;
import java.util.Map;
import java.util.ServiceLoader;

/** A service that builds a trainer. {@code trainer_name} picks one. */
public interface TrainerFactory extends Named {
    Trainer create(TrainerContext context);

    /** The records of the trainer's own settings, by key prefix. */
    default Map<String, Class<? extends Record>> sections() {
        return Map.of();
    }

    /** Throws {@link BadInputException} for settings or a task that this trainer does not support, before any work. */
    default void check(Config config, EnvSpec task) {}

    /** How many threads or processes step the environments, or -1 if the compute threads do, with one shard each. */
    default int environmentWorkers(Config config, EnvFactory<?> environment) {
        // Double buffering needs worker threads: one set of shards steps while the other is in inference.
        boolean needed = config.env().workers() == -1 && config.ppo().useDoubleBufferedSampler();
        return needed ? 2 * config.run().threadCount() : config.env().workers();
    }

    /** How many slots its storage has, for the memory check. */
    default long slots(Config config) {
        return LockstepStorage.slots(config.run().numEnvironments(), config.ppo());
    }

    /** Sets up the agent. A trainer with a storage or a rate decay of its own overrides this. */
    default AgentManager createAgent(Config config, AgentSetup setup) {
        return AgentManagerFactory.registry()
                .get("rl.agent.type", config.agent().type())
                .create(setup);
    }

    static Registry<TrainerFactory> registry() {
        return new Registry<>("trainer", ServiceLoader.load(TrainerFactory.class));
    }
}
