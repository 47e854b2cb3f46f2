package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.deploy.PolicyEpisode;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.UpdateReport;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tasks that only a policy with the feature in question can solve. */
class LearningTest {
    @TempDir
    Path folder;

    private Training.Builder training(Supplier<Env> env) {
        return TinyRuns.tiny(env, folder.resolve(UUID.randomUUID().toString()))
                .environments(8)
                .rolloutSteps(16)
                .learningRate(0.01)
                .updates(30);
    }

    /** Only the mask tells the answer, by ruling out every second option. */
    private static final class Masked extends Riddle {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(6))
                    .withActionMask();
        }

        @Override
        public void observe(Observation out) {
            out.put(0f);
            out.mask(answer == 0, answer == 1, answer == 0, answer == 1, answer == 0, answer == 1);
        }

        @Override
        double pay(Action action) {
            assertThat(action.discrete() % 2).isEqualTo(answer);
            return action.discrete() == 3 * answer ? 1 : 0;
        }
    }

    @Test
    void findsTheBestOfTheLegalOptions() {
        assertThat(training(Masked::new).run().evaluate(40).reward()).isEqualTo(1);
    }

    private static final class Mixed extends Riddle {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(
                    ObservationSpace.vector(1), ActionSpace.continuous(1, 0, 4).and(ActionSpace.discrete(2, 3)));
        }

        @Override
        public void observe(Observation out) {
            out.put((float) answer);
        }

        @Override
        double pay(Action action) {
            return (action.discrete(0) == answer ? 0.5 : 0)
                    + (action.discrete(1) == 2 - answer ? 0.5 : 0)
                    - Math.abs(action.continuous(0) - (1 + 2 * answer));
        }
    }

    @Test
    void learnsDecisionsAndAContinuousValueTogether() {
        assertThat(training(Mixed::new)
                        .updates(60)
                        .set("rl.ppo.use_linear_lr_decay", true)
                        .run()
                        .evaluate(40)
                        .reward())
                .isGreaterThan(0.8);
    }

    /** Pays a bonus that only a second group foretells. */
    private static final class Privileged extends Riddle {
        private float bonus;

        @Override
        public EnvSpec spec() {
            return EnvSpec.of(
                    ObservationSpace.of(Group.floats("hint", 1), Group.floats("bonus", 1)), ActionSpace.discrete(2));
        }

        @Override
        public void reset(Episode episode) {
            super.reset(episode);
            bonus = episode.random().nextFloat(-5, 5);
        }

        @Override
        public void observe(Observation out) {
            out.put("hint", (float) answer);
            out.put("bonus", bonus);
        }

        @Override
        double pay(Action action) {
            return super.pay(action) + bonus;
        }
    }

    @ParameterizedTest(name = "the critic reads {0}")
    @CsvSource(
            delimiter = '|',
            value = {"[hint, bonus] | 0.9 | 1", "[hint] | -1 | 0.1"})
    void aCriticExplainsWhatTheActorCannotSee(String inputs, double least, double most) {
        List<UpdateReport> reports = TinyRuns.reports(
                training(Privileged::new).set("policy.actor_inputs", "[hint]").set("policy.critic_inputs", inputs));

        assertThat(reports.getLast().learnerMetrics().get("explained_variance")).isBetween(least, most);
    }

    @Test
    void anActorThatLearnedBesideAPrivilegedCriticActsWithoutIt() {
        PolicyEpisode episode = training(Privileged::new)
                .set("policy.actor_inputs", "[hint]")
                .run()
                .policy()
                .newEpisode();

        assertThat(episode.act(0).discrete()).isZero();
        assertThat(episode.act(1).discrete()).isOne();
    }

    @Test
    void readsAnImage() {
        TrainingResult result = training(Riddle.Picture::new)
                .rolloutSteps(4)
                .updates(10)
                .learningRate(0.002)
                .set("policy.shared", true)
                .set("policy.encoder_size", 16)
                .run();

        assertThat(result.evaluate(20).reward()).isEqualTo(1);
    }

    /** Shows the answer at the first of four steps only. */
    private static final class Delayed extends Riddle {
        @Override
        public EnvSpec spec() {
            return EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(2));
        }

        @Override
        int length() {
            return 4;
        }

        @Override
        public void observe(Observation out) {
            out.put(count == 0 ? 2f * answer - 1 : 0);
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"gru, 1, 1", "lstm, 1, 1", "none, 0.3, 0.7"})
    void onlyMemoryRecallsWhatWasShownBefore(String memory, double least, double most) {
        TrainingResult result = training(Delayed::new)
                .rolloutSteps(15)
                .set("policy.memory", memory)
                .set("policy.memory_size", 8)
                .set("policy.previous_action", false)
                .run();

        assertThat(result.evaluate(100).reward()).isBetween(least, most);
    }
}
