package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvException;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.CountingEnv;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.WalkEnv;
import dev.canter.trainer.eval.EpisodeResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
    @TempDir
    Path folder;

    private static Training.Builder remembering(Training.Builder builder) {
        return builder.set("policy.memory", "lstm").set("policy.memory_size", 5).set("policy.embedding_size", 3);
    }

    /** With the normaliser, the first rollout would hide every input. */
    private Training.Builder training(Supplier<Env> env, String run) {
        return remembering(TinyRuns.tiny(env, folder.resolve(run))).set("policy.normalize_observations", false);
    }

    private static float[] state(RolloutStorage storage, int step) {
        Samples samples = storage.experience().samples();
        int slot = storage.slot(TinyRuns.ROWS - 1, step);
        return Arrays.copyOfRange(samples.states(), slot * samples.stateSize(), (slot + 1) * samples.stateSize());
    }

    private static Env ending(Outcome outcome) {
        return new CountingEnv() {
            /** Never zero, which would leave a new network's memory as empty as it was. */
            @Override
            public void observe(Observation out) {
                out.put(count + 1f);
            }

            @Override
            public void end(Step step) {
                switch (outcome) {
                    case TRUNCATED -> step.truncate();
                    case DROPPED -> step.drop("it slipped");
                    default -> step.terminate();
                }
            }
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"TERMINATED", "TRUNCATED", "DROPPED"})
    void theStateIsClearedAtEpisodeStartsOnlyAndCrossesTheEdgeOfARollout(Outcome outcome) {
        List<float[]> states = new ArrayList<>();
        List<float[]> edges = new ArrayList<>();
        List<Float> actions = new ArrayList<>();
        Training.Builder training = training(() -> ending(outcome), "run")
                .rolloutSteps(4)
                .updates(4)
                .set("env.on_error", "reset");

        OwnAgent.inspect(training, (storage, _) -> {
            for (int step = 0; step < 4; step++) {
                states.add(state(storage, step));
                actions.add(
                        storage.experience().samples().actions().continuous()[storage.slot(TinyRuns.ROWS - 1, step)]);
            }
            edges.add(state(storage, 4));
        });

        assertThat(states).hasSize(16);
        for (int step = 0; step < 16; step++) {
            if (step % 3 == 0) {
                assertThat(states.get(step)).containsOnly(0);
            } else {
                assertThat(states.get(step)).startsWith(actions.get(step - 1)).doesNotContain(0);
            }
            if (step > 0 && step % 4 == 0) assertThat(states.get(step)).isEqualTo(edges.get(step / 4 - 1));
        }
    }

    @ParameterizedTest(name = "shared: {0}")
    @ValueSource(booleans = {false, true})
    void aCutEpisodeIsValuedWithItsOwnMemory(boolean shared) {
        List<Float> found = new ArrayList<>();
        List<Float> expected = new ArrayList<>();
        Training.Builder training = training(() -> ending(Outcome.TRUNCATED), "run")
                .learningRate(0)
                .updates(1)
                .set("policy.shared", shared);

        OwnAgent.inspect(training, (storage, policy) -> {
            for (int last : new int[] {2, 5}) {
                found.add(storage.experience().finalValues()[storage.slot(3, last)]);
                expected.add(valueAfterReplaying(storage, policy, last - 2));
            }
        });

        assertThat(found).hasSize(2).doesNotHaveDuplicates().isEqualTo(expected);
    }

    /** Plays row 3's three steps again in one slot of its own, and values what follows them. */
    private static float valueAfterReplaying(RolloutStorage storage, Policy policy, int first) {
        var replay = new Samples(policy.spec(), 1, false);
        Actor actor = policy.newActor(1);
        int[] slot = {0};
        replay.observations().floats(0)[0] = 1;
        for (int step = 0; step < 3; step++) {
            actor.sampleAndValue(replay, slot, 1, new Random[] {new Random(1)});
            replay.states()[0] = storage.experience().samples().actions().continuous()[storage.slot(3, first + step)];
            replay.observations().floats(0)[0]++;
        }
        actor.value(replay, slot, 1);
        return replay.values()[0];
    }

    @Test
    void learningSeesWhatActingSaw() {
        assertThat(TinyRuns.reports(training(WalkEnv::new, "run").learningRate(0)))
                .hasSize(6)
                .allSatisfy(report -> assertThat(report.learnerMetrics())
                        .containsEntry("prob_ratio_min", 1.0)
                        .containsEntry("prob_ratio_max", 1.0));
    }

    @ParameterizedTest(name = "train_encoder = {0}")
    @ValueSource(booleans = {true, false})
    void aResumeInTheMiddleOfEpisodesWithImagesChangesNoBit(boolean trained) {
        Supplier<Env> env = () -> new Riddle.Picture() {
            @Override
            int length() {
                return 5;
            }
        };
        Function<String, Training.Builder> run = name -> training(env, name)
                .environments(3)
                .rolloutSteps(3)
                .updates(3)
                .set("policy.encoder_size", 8)
                .set("policy.train_encoder", trained);

        TinyRuns.stopAfter(1, run.apply("broken").threads(2));

        assertThat(TinyRuns.state(run.apply("broken").threads(3).run()))
                .isEqualTo(TinyRuns.state(run.apply("whole").run()));
    }

    @Test
    void episodesThatRestartOnAResumeStartFromNothing() {
        List<float[]> first = new ArrayList<>();
        BiConsumer<RolloutStorage, Policy> inspector = (storage, _) -> first.add(state(storage, 0));

        OwnAgent.inspect(training(CountingEnv::new, "run").rolloutSteps(2).updates(1), inspector);
        OwnAgent.inspect(training(CountingEnv::new, "run").rolloutSteps(2).updates(3), inspector);

        assertThat(first.get(1)).containsOnly(0);
        assertThat(first.get(2)).doesNotContain(0);
    }

    /** A walk of uneven length that forbids one option at every second step, and at one step of one row both. */
    private static class Fenced extends WalkEnv {
        private final int stuckRow;
        private int row;
        private int steps;

        Fenced(int stuckRow) {
            this.stuckRow = stuckRow;
        }

        @Override
        public EnvSpec spec() {
            return super.spec().withActionMask();
        }

        @Override
        public void reset(Episode episode) {
            super.reset(episode);
            row = episode.row();
            steps = 0;
        }

        @Override
        public void step(Action action, Step step) {
            assertThat(steps % 2 == 1 && action.discrete() == steps / 2)
                    .as("an illegal action")
                    .isFalse();
            steps++;
            if (row != stuckRow) super.step(action, step);
        }

        @Override
        public void observe(Observation out) {
            super.observe(out);
            boolean stuck = row == stuckRow && steps == 3;
            out.mask(!stuck && steps != 1, !stuck && steps != 3);
        }
    }

    @ParameterizedTest(name = "sampled: {0}")
    @ValueSource(booleans = {false, true})
    void evaluationObeysMasksAndIsTheSameForAnyNumberOfRows(boolean sampled) {
        training(() -> new Fenced(-1), "run").learningRate(0.02).updates(2).run();
        Evaluation evaluation = Evaluation.of(folder.resolve("run"))
                .in(() -> new Fenced(-1))
                .episodes(12)
                .sample(sampled);

        List<EpisodeResult> inTurn = evaluation.set("num_environments", 1).run().episodes();

        assertThat(inTurn).hasSize(12);
        assertThat(evaluation.set("num_environments", 5).run().episodes()).isEqualTo(inTurn);
        assertThat(evaluation
                        .set("num_environments", 12)
                        .set("threads", 3)
                        .run()
                        .episodes())
                .isEqualTo(inTurn);
    }

    @Test
    void anEmptyMaskNamesTheEnvironmentAndTheStep() {
        assertThatThrownBy(training(() -> new Fenced(4), "run")::run)
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("allows no option", "environment 4", "step 2");
    }
}
