package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.BadInputException;
import dev.canter.env.Action;
import dev.canter.env.EnvException;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.CheckpointFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class RanksLifecycleTest {
    @TempDir
    private Path folder;

    @Test
    void aRunResumesWithOtherNumbersOfRanksAndSaysWhatChanged() throws IOException {
        TinyRuns.walk(folder).updates(1).run();
        ThreadRanks.train(3, _ -> TinyRuns.walk(folder).updates(2).set("rl.ddppo.sync_frac", 1));
        TrainingResult last = ThreadRanks.train(2, _ -> TinyRuns.walk(folder).updates(3));

        assertThat(TinyRuns.log(folder))
                .contains(
                        "Changed ranks: 1 -> 3, so an update learns from 126 steps, not 42",
                        "the episodes of ranks 1 to 2 are new",
                        "Changed ranks: 3 -> 2, so an update learns from 84 steps, not 126",
                        "the episodes of rank 2 are left");
        assertThat(TinyRuns.logged(folder, "step")).containsExactly(42.0, 168.0, 252.0);
        assertThat(TinyRuns.state(last).keySet()).noneMatch(name -> name.startsWith("rank.2."));
    }

    @Test
    void ranksWithDifferentSettingsAreRefusedByKeyBeforeAnythingIsWritten() throws IOException {
        List<Throwable> failures = ThreadRanks.failures(ThreadRanks.start(
                3, rank -> TinyRuns.walk(folder).learningRate(rank == 2 ? 0.5 : 0.25), (_, builder) -> builder.run()));

        assertThat(failures.getFirst())
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("on rank 2, rl.ppo.lr = 0.5, but rank 0 has 0.25");
        assertThat(failures.subList(1, 3))
                .allMatch(failure -> failure instanceof RankException other && other.isEcho());
        assertThat(TinyRuns.contents(folder).values()).allMatch(file -> file.length() < 20);
        assertThat(folder.resolve("manifest.json")).doesNotExist();
    }

    @Test
    void aBadSettingIsToldOnce() {
        List<Throwable> failures = ThreadRanks.failures(ThreadRanks.start(
                2, _ -> TinyRuns.walk(folder).set("rl.ddppo.sync_frac", 0), (_, builder) -> builder.run()));

        assertThat(failures.get(0)).hasMessageStartingWith("rl.ddppo.sync_frac = 0.0, but");
        assertThat(((RankException) failures.get(1)).reason()).isEqualTo(RankException.Reason.REFUSED);
    }

    @Test
    void aFailingRankIsNamedWithItsReasonAndTheLastSaveResumes() throws IOException {
        var steps = new AtomicInteger();
        IntFunction<Training.Builder> run = rank -> TinyRuns.tiny(
                        () -> new WalkEnv() {
                            @Override
                            public void step(Action action, Step step) {
                                if (rank == 1 && steps.incrementAndGet() == 100) {
                                    throw new IllegalStateException("a flat tyre");
                                }
                                super.step(action, step);
                            }
                        },
                        folder)
                .set("num_checkpoints", 6);

        List<Throwable> failures = ThreadRanks.failures(ThreadRanks.start(2, run, (_, builder) -> builder.run()));

        assertThat(failures.get(0)).isInstanceOf(RankException.class).hasMessageContainingAll("ank 1", "a flat tyre");
        assertThat(failures.get(1)).isInstanceOf(EnvException.class);
        assertThat(TinyRuns.log(folder)).contains("The run failed at step 168");
        assertThat(ThreadRanks.train(2, run).updates()).isEqualTo(6);
    }

    @Test
    void aLeaderThatIsBusyForLongerThanTheOthersWouldWaitIsNotGivenUp() {
        TrainingResult result = ThreadRanks.train(
                2,
                _ -> TinyRuns.walk(folder)
                        .updates(2)
                        .set("rl.ddppo.wait_timeout", 2)
                        .listener(TinyRuns.onUpdate(report -> {
                            long end = System.nanoTime() + 3_000_000_000L;
                            while (report.updates() == 1 && System.nanoTime() < end) LockSupport.parkNanos(10_000_000);
                        })));

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.FINISHED);
    }

    @Test
    void droppedStepsOfAllRanksAreCountedAndReported() throws IOException {
        IntFunction<Training.Builder> run = rank -> TinyRuns.tiny(
                        () -> new CountingEnv() {
                            @Override
                            public void end(Step step) {
                                if (rank == 1) step.reward(Double.NaN);
                                super.end(step);
                            }
                        },
                        folder)
                .set("env.on_error", "reset");

        ThreadRanks.train(2, rank -> run.apply(rank).updates(1));
        ThreadRanks.train(2, rank -> run.apply(rank).updates(2));

        assertThat(TinyRuns.logged(folder, "env/dropped_steps")).containsExactly(14.0, 28.0);
        assertThat(TinyRuns.log(folder)).contains("Rank 1: Dropped a step");
    }

    @Timeout(60)
    @ParameterizedTest(name = "by {0} on rank {1}, in the evaluation after update {2}")
    @CsvSource({"call, 0, 2", "call, 1, 2", "call, 1, 4", "file, 0, 2", "interrupt, 0, 2", "interrupt, 1, 2"})
    void aStopCutsAnEvaluationShortAndTheResumeMakesItUp(String way, int stopped, int update) throws IOException {
        var stop = new AtomicReference<Runnable>();
        var evaluations = new AtomicInteger();
        BiFunction<String, Boolean, Training.Builder> run = (name, endless) -> TinyRuns.tiny(
                        () -> new WalkEnv() {
                            private boolean stuck;

                            @Override
                            public EnvSpec spec() {
                                return super.spec().withTimeLimit(0);
                            }

                            @Override
                            public void reset(Episode episode) {
                                super.reset(episode);
                                stuck = endless && episode.hasNumber() && evaluations.incrementAndGet() == update / 2;
                                if (stuck) stop.get().run();
                            }

                            @Override
                            public void step(Action action, Step step) {
                                if (stuck) {
                                    LockSupport.parkNanos(1_000_000);
                                    return;
                                }
                                super.step(action, step);
                                if (step.random().nextInt(4) == 0) step.terminate();
                            }
                        },
                        folder.resolve(name))
                .updates(4)
                .evaluateEvery(2, 1);
        TrainingResult whole = ThreadRanks.train(2, _ -> run.apply("whole", false));

        List<TrainingResult> halted =
                ThreadRanks.results(ThreadRanks.start(2, _ -> run.apply("broken", true), (rank, builder) -> {
                    Training training = builder.build();
                    if (rank == stopped) {
                        stop.set(
                                switch (way) {
                                    case "file" -> () -> TinyRuns.createStopFile(folder.resolve("broken"));
                                    case "interrupt" -> Thread.currentThread()::interrupt;
                                    default -> training::stop;
                                });
                    }
                    return training.run();
                }));
        assertThat(halted)
                .allMatch(result -> result.ending() == TrainingResult.Ending.STOPPED && result.updates() == update);
        TrainingResult resumed = ThreadRanks.train(2, _ -> run.apply("broken", false));

        assertThat(resumed.ending()).isEqualTo(TrainingResult.Ending.FINISHED);
        assertThat(TinyRuns.state(resumed)).isEqualTo(TinyRuns.state(whole));
        for (String tag : List.of("step", "episodes", "reward", "learner/value_loss", "eval_reward/average_reward")) {
            assertThat(TinyRuns.logged(folder.resolve("broken"), tag))
                    .as(tag)
                    .isNotEmpty()
                    .isEqualTo(TinyRuns.logged(folder.resolve("whole"), tag));
        }
        assertThat(CheckpointFile.read(resumed.bestCheckpoint()).tensors())
                .isEqualTo(CheckpointFile.read(whole.bestCheckpoint()).tensors());
        assertThat(TinyRuns.checkpoint(folder.resolve("broken"), "ckpt.1")).doesNotExist();
    }
}
