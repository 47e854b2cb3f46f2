package dev.canter.trainer.ver;

import dev.canter.common.validation.Problems;
import dev.canter.env.EnvFactory;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.Isolation;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.spi.TrainerFactory;
import java.util.Map;

/** Registers the VER trainer as {@code ver}. */
public final class VerTrainerFactory implements TrainerFactory {
    /** With more rows than this, rows share threads, unless {@code env.workers} is set. */
    private static final int MAX_AUTOMATIC_WORKERS = 64;

    @Override
    public String name() {
        return "ver";
    }

    @Override
    public Map<String, Class<? extends Record>> sections() {
        return Map.of("rl.ver", VerConfig.class);
    }

    @Override
    public void check(Config config, EnvSpec task) {
        new Problems()
                .require(
                        !config.ppo().useDoubleBufferedSampler(),
                        "rl.ppo.use_double_buffered_sampler",
                        true,
                        "false with trainer_name = ver, which already simulates during inference")
                .require(
                        slots(config) <= Observations.MAX_VALUES,
                        "the slots of num_environments x rl.ppo.num_steps",
                        slots(config),
                        "at most " + Observations.MAX_VALUES)
                .throwIfAny();
    }

    /** The rows of one shard wait for each other, so by default each row of a slow simulator gets its own thread. */
    @Override
    public int environmentWorkers(Config config, EnvFactory<?> environment) {
        boolean automatic = config.env().workers() == -1 && config.env().isolation() == Isolation.THREAD;
        return automatic && !environment.isFast()
                ? Math.min(config.run().numEnvironments(), MAX_AUTOMATIC_WORKERS)
                : config.env().workers();
    }

    @Override
    public long slots(Config config) {
        return VerStorage.slots(
                config.run().numEnvironments(),
                config.ppo().numSteps(),
                config.section(VerConfig.class).overlapRolloutsAndLearn());
    }

    @Override
    public AgentManager createAgent(Config config, AgentSetup setup) {
        int slots = Math.toIntExact(slots(config));
        return TrainerFactory.super.createAgent(
                config, setup.withStorage(agentSetup -> new VerStorage(agentSetup, slots)));
    }

    @Override
    public Trainer create(TrainerContext context) {
        return new VerTrainer(context);
    }
}
