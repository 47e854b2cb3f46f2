package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Agent;
import dev.canter.env.CallbackEnv;
import dev.canter.env.Episode;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.config.Activation;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallbackTrainingTest {
    /** Ten jobs arrive, and each earns 1 if it is sent to the machine of its kind. */
    static final class Dispatch extends CallbackEnv {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
        }

        @Override
        protected void play(Episode episode, Agent agent) {
            for (int job = 0; job < 10; job++) {
                int kind = episode.random().nextInt(2);
                if (agent.act(kind).discrete() == kind) agent.reward(1);
                agent.elapse(episode.random().nextDouble(2));
            }
        }
    }

    @Test
    void aSimulatorThatOwnsItsLoopIsLearnedAndLeavesNoThread(@TempDir Path folder) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        TrainingResult result = Training.of(Dispatch.class)
                .runFolder(folder)
                .quiet()
                .threads(1)
                .environments(2)
                .rolloutSteps(64)
                .minibatches(2)
                .hiddenLayers(Activation.TANH, 8)
                .learningRate(0.01)
                .discount(0.5)
                .updates(8)
                .set("num_checkpoints", 1)
                .run();

        assertThat(result.evaluate(10).reward()).as("guessing earns 5").isEqualTo(10);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(
                        thread -> !before.contains(thread) && thread.getName().startsWith("canter-simulator"));
    }
}
