package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.EnvException;
import dev.canter.env.Episode;
import dev.canter.env.Observation;
import dev.canter.env.Step;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.learning.DivergenceException;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.policy.learning.LossTerm;
import dev.canter.trainer.CountingEnv;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches the learner, seen in whole rollouts of real runs. */
class RolloutTest {
    @TempDir
    Path folder;

    private static class Cut extends CountingEnv {
        @Override
        public void end(Step step) {
            step.truncate();
        }
    }

    /** Row 5 earns NaN at the second step of every episode. */
    private static final class Diverging extends CountingEnv {
        private int row;

        @Override
        public void reset(Episode episode) {
            super.reset(episode);
            row = episode.row();
        }

        @Override
        public void step(Action action, Step step) {
            super.step(action, step);
            if (row == 5 && count == 2) step.reward(Double.NaN);
        }
    }

    /** With the normaliser, the first rollout would hide every input. */
    private Training.Builder once(Supplier<Env> env) {
        return TinyRuns.tiny(env, folder.resolve(UUID.randomUUID().toString()))
                .updates(1)
                .set("policy.normalize_observations", false);
    }

    @ParameterizedTest(name = "env.workers = {0}")
    @ValueSource(ints = {-1, 3})
    void everyEpisodeHasExactlyItsOwnSteps(int workers) {
        List<String> trace = new ArrayList<>();
        OwnAgent.inspect(
                once(CountingEnv::new).updates(3).rolloutSteps(2).set("env.workers", workers), (storage, _) -> {
                    Experience experience = storage.experience();
                    for (int step = 0; step < 2; step++) {
                        int slot = storage.slot(TinyRuns.ROWS - 1, step);
                        trace.add(experience.samples().observations().floats(0)[slot] + " " + experience.reward(slot)
                                + " " + experience.outcome(slot));
                    }
                });

        assertThat(trace)
                .containsExactly(
                        "0.0 0.25 RUNNING",
                        "1.0 0.25 RUNNING",
                        "2.0 0.5 TERMINATED",
                        "0.0 0.25 RUNNING",
                        "1.0 0.25 RUNNING",
                        "2.0 0.5 TERMINATED");
    }

    @Test
    void anEnvironmentMayFillOneArrayAgainAndAgain() {
        float[] reused = new float[1];
        Supplier<Env> thrifty = () -> new Cut() {
            @Override
            public void observe(Observation out) {
                reused[0] = count;
                out.put(reused);
            }
        };

        assertThat(TinyRuns.state(once(thrifty).run()))
                .isEqualTo(TinyRuns.state(once(Cut::new).run()));
    }

    @ParameterizedTest(name = "terminated: {0}, truncated: {1}")
    @CsvSource({"false, true", "true, false", "true, true"})
    void onlyACutEpisodeIsValuedBeyondItsEndAndByItsLastObservation(boolean terminated, boolean truncated) {
        Training.Builder training = once(() -> new CountingEnv() {
            @Override
            public void end(Step step) {
                if (terminated) step.terminate();
                if (truncated) step.truncate();
            }
        });
        List<Float> targets = new ArrayList<>();
        float[] lastValue = new float[1];

        OwnAgent.inspect(
                training.learningRate(0).discount(0.9).set("rl.ppo.normalize_rewards", false), (storage, policy) -> {
                    var last = new Samples(policy.spec(), 1, false);
                    last.observations().floats(0)[0] = 3;
                    policy.newActor(1).value(last, new int[] {0}, 1);
                    lastValue[0] = last.values()[0];
                    for (int step : new int[] {2, 5}) {
                        targets.add(storage.experience().returns()[storage.slot(3, step)]);
                    }
                });

        float expected = terminated ? 0.5f : 0.5f + 0.9f * lastValue[0];
        assertThat(Math.abs(lastValue[0])).isGreaterThan(0.01f);
        assertThat(targets).hasSize(2).allSatisfy(target -> assertThat(target).isCloseTo(expected, within(1e-5f)));
    }

    @Test
    void theEnvironmentGetsABoundedActionAndTheRolloutKeepsTheDrawnOne() {
        List<Float> received = new ArrayList<>();
        List<Float> kept = new ArrayList<>();
        Training.Builder training = once(() -> new CountingEnv() {
            @Override
            public void step(Action action, Step step) {
                received.add(action.continuous());
                super.step(action, step);
            }
        });

        OwnAgent.inspect(training.environments(1).rolloutSteps(40), (storage, _) -> {
            float[] actions = storage.experience().samples().actions().continuous();
            for (int step = 0; step < 40; step++) kept.add(actions[storage.slot(0, step)]);
        });

        assertThat(kept).anyMatch(action -> Math.abs(action) > 1);
        assertThat(received)
                .isEqualTo(
                        kept.stream().map(action -> Math.clamp(action, -1f, 1f)).toList());
    }

    @Test
    void withFrozenWeightsLearningSeesWhatActingSaw() {
        assertThat(TinyRuns.reports(TinyRuns.walk(folder).learningRate(0)))
                .hasSize(6)
                .allSatisfy(report -> {
                    assertThat(report.learnerMetrics().get("prob_ratio_min")).isCloseTo(1, within(1e-5));
                    assertThat(report.learnerMetrics().get("prob_ratio_max")).isCloseTo(1, within(1e-5));
                    assertThat(report.learnerMetrics().get("approx_kl")).isCloseTo(0, within(1e-6));
                    assertThat(report.learnerMetrics().get("ppo_fraction_clipped"))
                            .isZero();
                });
    }

    @Test
    void aNonFiniteRewardStopsTheRunAndIsNamed() {
        assertThatThrownBy(TinyRuns.tiny(Diverging::new, folder).threads(2)::run)
                .isInstanceOf(EnvException.class)
                .hasMessageContainingAll("environment 5", "step 1", "reward");
        assertThat(folder.resolve("manifest.json")).content().contains("\"failed\"");
    }

    @Test
    void droppedStepsReachNeitherWeightsNorStatistics() throws IOException {
        TrainingResult result = TinyRuns.tiny(Diverging::new, folder)
                .updates(2)
                .set("env.on_error", "reset")
                .run();

        assertThat(TinyRuns.logged(folder, "env/dropped_steps")).containsExactly(3.0, 6.0);
        assertThat(TinyRuns.logged(folder, "episodes")).containsExactly(12.0, 24.0);
        assertThat(TinyRuns.logged(folder, "reward")).containsOnly(1.0);
        assertThat(TinyRuns.logged(folder, "learner/grad_norm")).hasSize(2).allMatch(Double::isFinite);
        assertThat(TinyRuns.state(result).get("policy.value_head.bias").floats()[0])
                .isFinite();
    }

    @Test
    void repeatedBadGradientsStopTheRunAndLeaveTheLastGoodCheckpoint() {
        Training.Builder training =
                TinyRuns.walk(folder).set("checkpoint_interval", 1).set("rl.ppo.max_skipped_steps", 3);

        assertThatThrownBy(() -> OwnAgent.train(training, RolloutTest::divergingHalfWay))
                .isInstanceOf(DivergenceException.class)
                .hasMessageContaining("the first bad quantity was the gradient of");
        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "latest"))).isEqualTo(3);
        assertThat(Evaluation.of(folder).episodes(3).run().reward()).isFinite();
    }

    private static AgentManager divergingHalfWay(AgentSetup setup) {
        LossTerm poison = new LossTerm() {
            @Override
            public String name() {
                return "poison";
            }

            @Override
            public double apply(
                    Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient) {
                if (setup.progress().getAsDouble() >= 0.5) gradient.set(row, 0, Float.NaN);
                return 0;
            }
        };
        var storage = new LockstepStorage(setup.network(), setup.ppo(), setup.rows(), setup.pool(), setup.ranks());
        return new SingleAgentManager(setup, AgentParts.standard(setup, storage, List.of(poison)));
    }

    @Test
    void theLoggedReturnIsRawAndAbsentUntilAnEpisodeEnds() throws IOException {
        TinyRuns.tiny(CountingEnv::new, folder).rolloutSteps(2).updates(3).run();

        assertThat(TinyRuns.logged(folder, "episodes")).containsExactly(0.0, 7.0, 14.0);
        assertThat(TinyRuns.logged(folder, "reward")).containsExactly(1.0, 1.0);
    }

    @Test
    void episodesThatAStaggeredStartShortensAreNotCounted() throws IOException {
        TinyRuns.tiny(CountingEnv::new, folder)
                .set("env.max_episode_steps", 3)
                .set("env.stagger_starts", true)
                .run();

        assertThat(TinyRuns.logged(folder, "reward")).hasSize(6).containsOnly(1.0);
    }
}
