package dev.canter.trainer.ppo;

import dev.canter.common.validation.Problems;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.spi.Trainer;
import dev.canter.trainer.spi.TrainerContext;
import dev.canter.trainer.spi.TrainerFactory;

/** Registers the lock-step trainer as {@code ppo}. */
public class PpoTrainerFactory implements TrainerFactory {
    /**
     * Registers the same trainer as {@code ddppo}, the name that habitat-baselines uses for runs with several ranks.
     */
    public static final class Distributed extends PpoTrainerFactory {
        @Override
        public String name() {
            return "ddppo";
        }
    }

    @Override
    public String name() {
        return "ppo";
    }

    @Override
    public void check(Config config, EnvSpec task) {
        if (!config.ppo().useDoubleBufferedSampler()) return;
        String requirement = "at least 2, as rl.ppo.use_double_buffered_sampler divides them into two halves";
        new Problems()
                .require(
                        config.run().numEnvironments() >= 2,
                        "num_environments",
                        config.run().numEnvironments(),
                        requirement)
                .require(config.env().workers() != 1, "env.workers", 1, requirement)
                .throwIfAny();
    }

    @Override
    public Trainer create(TrainerContext context) {
        return new PpoTrainer(context);
    }
}
