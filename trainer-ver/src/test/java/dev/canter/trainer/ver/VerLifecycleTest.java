package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.ParallelFor;
import dev.canter.env.Action;
import dev.canter.env.Env;
import dev.canter.env.Step;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.learning.Trajectories;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.UpdateReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stopping, resuming, evaluating and reporting. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class VerLifecycleTest {
    private static final String TIMINGS = """
            env/step_env env/reset_env env/process_actions env/enqueue policy/rollout policy/wait policy/batch_obs \
            policy/step_policy policy/update_storage policy/finish_rollout learner/learn learner/compute_returns \
            learner/synchronize learner/update_agent learner/after_update learner/overlap_transfers""";
    private static final String TAGS = """
            perf/fps perf/fps_window learner/value_loss learner/fraction_stale \
            learner/policy_version_difference_max learner/ver_is_coeffs_mean learner/env_share_min ver/batch_rows \
            preemption_decider/real_steps_collected preemption_decider/expected_steps_collected \
            preemption_decider/real_rollout_time preemption_decider/expected_rollout_time""";

    @TempDir
    Path folder;

    private Training.Builder training(boolean overlap) {
        return VerRuns.tiny(NumberedEnv::new, folder).set(VerRuns.OVERLAP, overlap);
    }

    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void aResumedRunActsAndLearnsWithTheSavedWeightsAndOptimiser(boolean overlap) {
        TrainingResult first = CustomVerAgent.inspect(training(overlap).learningRate(1e-2), _ -> {});
        Checkpoint saved = CheckpointFile.read(first.latestCheckpoint());
        Actor actor = first.policy().policy().newActor(1);

        TrainingResult second = CustomVerAgent.inspect(training(overlap).updates(7), agent -> {
            var resumed = new Checkpoint();
            agent.saveResumeState(resumed);
            assertThat(resumed.tensors()).containsKeys("policy.value_head.bias", "optimizer.updates");
            // The ages of the episodes under way are forgotten, as the steps that were in flight are lost.
            assertThat(saved.tensors())
                    .containsAllEntriesOf(resumed.select(name -> !name.endsWith("episode_ages"))
                            .tensors());

            var storage = (VerStorage) agent.storage();
            Samples samples = storage.experience().samples();
            int[] slots = new int[samples.slots()];
            storage.trajectories().listTrainable(storage.experience(), slots, new ParallelFor(1));
            float collected = samples.values()[slots[0]];
            actor.value(samples, slots, 1);
            assertThat(collected).isEqualTo(samples.values()[slots[0]]);
            assertThat(storage.version(slots[0])).isEqualTo(6);
        });

        assertThat(second.steps()).isEqualTo(7 * VerRuns.ROWS * VerRuns.ROLLOUT);
    }

    @Tag("slow")
    @ParameterizedTest(name = "overlap: {0}, env.workers = {1}")
    @CsvSource({"false, 4", "true, 4", "false, -1"})
    void memoryCarriesOverEachResumeWhateverWasInFlight(boolean overlap, int workers) {
        Set<Integer> agesAtResume = new HashSet<>();
        for (int updates = 1; updates <= 6; updates++) {
            // With these settings, a state follows from the episode's observations alone.
            Training.Builder training = training(overlap)
                    .updates(updates)
                    .threads(2)
                    .set("env.workers", workers)
                    .set("env.max_episode_steps", 3)
                    .learningRate(0)
                    .set("policy.memory", "gru")
                    .set("policy.previous_action", false)
                    .set("policy.normalize_observations", false);
            CustomVerAgent.inspect(training, agent -> {
                Trajectories rollout = agent.storage().trajectories();
                Samples samples = agent.storage().experience().samples();
                for (int row = 0; row < VerRuns.ROWS; row++) {
                    if (rollout.steps(row) == 0) continue;
                    List<Integer> shown = NumberedEnv.shown(samples, rollout.slot(row, 0));
                    agesAtResume.add(shown.get(2));
                    assertThat(AuditingAgent.state(samples, rollout.slot(row, 0)))
                            .isEqualTo(stateBefore(agent.policy(), row, shown.get(1), shown.get(2)));
                }
            });
        }
        assertThat(agesAtResume).anyMatch(age -> age > 0);
    }

    private static float[] stateBefore(Policy policy, int row, int number, int age) {
        var replay = new Samples(policy.spec(), 1, false);
        for (int step = 0; step < age; step++) {
            NumberedEnv.show(replay, 0, row, number - age + step, step);
            policy.newActor(1).sampleAndValue(replay, new int[] {0}, 1, new Random[] {new Random(0)});
        }
        return replay.states();
    }

    @ParameterizedTest(name = "by interrupt: {0}, overlap: {1}")
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aStopInTheMiddleOfARolloutSavesAfterItsUpdate(boolean interrupt, boolean overlap) {
        var training = new AtomicReference<Training>();
        Thread learner = Thread.currentThread();
        var steps = new AtomicInteger();
        Supplier<Env> stopping = () -> new NumberedEnv() {
            @Override
            public void step(Action action, Step step) {
                super.step(action, step);
                if (steps.incrementAndGet() != 5) return;
                Runnable stop = interrupt ? learner::interrupt : training.get()::stop;
                stop.run();
            }
        };
        training.set(VerRuns.tiny(stopping, folder)
                .set(VerRuns.OVERLAP, overlap)
                .updates(1_000_000)
                .build());

        TrainingResult result = training.get().run();

        assertThat(Thread.interrupted()).isEqualTo(interrupt);
        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.STOPPED);
        assertThat(result.updates()).isPositive();
        assertThat(VerRuns.collectingThreads()).isEmpty();
        assertThat(VerRuns.reports(training(overlap).updates(result.updates() + 1)))
                .hasSize(1);
    }

    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void evaluatesDuringTraining(boolean overlap) {
        assertThat(VerRuns.reports(training(overlap).evaluateEvery(2, 3)))
                .filteredOn(report -> report.evaluation().isPresent())
                .allSatisfy(report ->
                        assertThat(report.evaluation().orElseThrow().metrics()).containsEntry("age", 5.0))
                .extracting(UpdateReport::updates)
                .containsExactly(2L, 4L, 6L);
    }

    /** The means wait for every row's first episode, so here timing must not decide how far a row gets. */
    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void reportsTheMeansOfEpisodes(boolean overlap) throws IOException {
        training(overlap).set("rl.ver.variable_experience", false).run();

        assertThat(VerRuns.logged(folder, "reward")).hasSizeGreaterThanOrEqualTo(5);
        assertThat(VerRuns.logged(folder, "metrics/age")).hasSizeGreaterThanOrEqualTo(5);
    }

    @ParameterizedTest(name = "overlap: {0}")
    @ValueSource(booleans = {false, true})
    void reportsEveryTagAndLogsTheTimings(boolean overlap) throws IOException {
        training(overlap).set("log_interval", 2).run();

        for (String tag : TAGS.split(" ", -1)) {
            assertThat(VerRuns.logged(folder, tag)).as(tag).hasSizeGreaterThanOrEqualTo(5);
        }
        for (String timing : TIMINGS.split(" ", -1)) {
            assertThat(VerRuns.logged(folder, "timing/" + timing + "_ms"))
                    .as(timing)
                    .hasSize(6)
                    .allMatch(ms -> ms >= 0);
            assertThat(folder.resolve("train.log")).content().contains(timing + "_ms ");
        }
        assertThat(VerRuns.logged(folder, "timing/env/step_env_ms")).allMatch(ms -> ms > 0);
        assertThat(VerRuns.logged(folder, "preemption_decider/expected_steps_collected"))
                .allMatch(steps -> Math.abs(steps - 32) < 1e-9);
    }
}
