package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.canter.env.Action;
import dev.canter.env.Agent;
import dev.canter.env.CallbackEnv;
import dev.canter.env.Env;
import dev.canter.env.EnvException;
import dev.canter.env.Episode;
import dev.canter.env.Step;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.reporting.RunState;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulator that throws or hangs is named, and costs the run no finished update. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class FailingSimulatorTest {
    private static final double TIMEOUT = 0.2;
    private static final int BAD_ROW = 5;
    private static final int IN_FOURTH_ROLLOUT = 3 * TinyRuns.ROLLOUT + 2;

    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    @TempDir
    private Path folder;

    @AfterEach
    void release() {
        released.complete(true);
    }

    /** Ignores interrupts, as native code does. */
    private void hang() {
        released.join();
    }

    private static void crash() {
        throw new IllegalStateException("a rare bug");
    }

    /** One row meets the fault in one kind of call: in the step of that number, or in the first other call after it. */
    private static Supplier<Env> walk(int badRow, String call, int step, Runnable fault) {
        return () -> new WalkEnv() {
            private int row = -1;
            private int steps;

            private void visit(String name) {
                if (row == badRow && name.equals(call) && steps >= step) fault.run();
            }

            @Override
            public void reset(Episode episode) {
                row = episode.row();
                visit("reset()");
                super.reset(episode);
            }

            @Override
            public void step(Action action, Step result) {
                visit("step()");
                steps++;
                super.step(action, result);
            }

            @Override
            public void save(DataOutput out) throws IOException {
                visit("save()");
                super.save(out);
            }

            @Override
            public void close() {
                visit("close()");
            }
        };
    }

    private Training.Builder impatient(Supplier<? extends Env> env) {
        return TinyRuns.tiny(env, folder).set("env.step_timeout", TIMEOUT);
    }

    private long savedUpdate() {
        return TinyRuns.updateOf(TinyRuns.checkpoint(folder, "latest"));
    }

    private RunState state() throws IOException {
        return Training.status(folder).orElseThrow().state();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anExceptionLeavesTheLastWholeUpdateFromWhichTheRunResumes(int threads, @TempDir Path other)
            throws IOException {
        var expected = TinyRuns.state(TinyRuns.stopAfter(3, TinyRuns.tiny(WalkEnv::new, other)));
        expected.keySet().removeIf(name -> !name.matches("(policy|optimizer)\\..*|environments.step_counter"));

        assertThatThrownBy(
                        TinyRuns.tiny(walk(BAD_ROW, "step()", IN_FOURTH_ROLLOUT, FailingSimulatorTest::crash), folder)
                                .threads(threads)::run)
                .hasMessageContaining("a rare bug");

        assertThat(state()).isEqualTo(RunState.FAILED);
        assertThat(savedUpdate()).isEqualTo(3);
        assertThat(CheckpointFile.read(TinyRuns.checkpoint(folder, "latest")).tensors())
                .containsAllEntriesOf(expected);
        assertThat(TinyRuns.tiny(WalkEnv::new, folder).run().updates()).isEqualTo(6);
        assertThat(TinyRuns.log(folder))
                .contains("Episodes restart, as the run failed")
                .doesNotContain("Saveable");
        assertThat(TinyRuns.logged(folder, "update")).containsExactly(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
    }

    @Test
    void anExactSaveOfTheSameUpdateIsKept(@TempDir Path other) {
        TinyRuns.stopAfter(3, TinyRuns.tiny(WalkEnv::new, folder));

        assertThatThrownBy(TinyRuns.tiny(walk(BAD_ROW, "step()", 2, FailingSimulatorTest::crash), folder)::run)
                .hasMessageContaining("a rare bug");

        assertThat(TinyRuns.state(TinyRuns.tiny(WalkEnv::new, folder).run()))
                .isEqualTo(TinyRuns.state(TinyRuns.tiny(WalkEnv::new, other).run()));
    }

    @Test
    void aSimulatorThatCannotBeSavedCostsOnlyItsEpisodes() {
        assertThatThrownBy(TinyRuns.tiny(walk(BAD_ROW, "save()", 1, FailingSimulatorTest::crash), folder)::run)
                .hasMessageContaining("save()");

        assertThat(savedUpdate()).isEqualTo(6);
    }

    @Test
    void aTrainerWithStateOfItsOwnIsNotSavedInTheMiddleOfARollout() {
        assertThatThrownBy(
                        TinyRuns.tiny(walk(BAD_ROW, "step()", IN_FOURTH_ROLLOUT, FailingSimulatorTest::crash), folder)
                                .set("trainer_name", "stateful")::run)
                .hasMessageContaining("a rare bug");

        assertThat(savedUpdate()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0, step(), 20, 3", "1, step(), 20, 3", "1, save(), 1, 6", "1, close(), 1, 6"})
    void theLeaderSavesWhicheverRankFails(int rank, String call, int step, int saved) throws IOException {
        Supplier<Env> env = walk(rank * TinyRuns.ROWS + BAD_ROW, call, step, FailingSimulatorTest::crash);

        assertThat(ThreadRanks.failures(
                        ThreadRanks.start(2, _ -> TinyRuns.tiny(env, folder), (_, builder) -> builder.run())))
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("a rare bug"));

        assertThat(state()).isEqualTo(RunState.FAILED);
        assertThat(savedUpdate()).isEqualTo(saved);
        assertThat(ThreadRanks.train(2, _ -> TinyRuns.tiny(WalkEnv::new, folder).updates(7))
                        .updates())
                .isEqualTo(7);
        assertThat(TinyRuns.log(folder)).doesNotContain("Changed ranks");
    }

    @Test
    void aStepThatHangsIsNamedWithItsRowAndStack() throws IOException {
        var failure = catchThrowableOfType(
                EnvException.class, impatient(walk(BAD_ROW, "step()", IN_FOURTH_ROLLOUT, this::hang))::run);

        assertThat(failure)
                .hasMessageContainingAll(
                        "FailingSimulatorTest.hang(", "env.step_timeout", "(environment 5, step 20, step())");
        assertThat(failure.getCause().getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("step"));
        assertThat(TinyRuns.log(folder)).contains("Warning: The simulator has not returned", "\tat ");
        assertThat(state()).isEqualTo(RunState.FAILED);
        assertThat(savedUpdate()).isEqualTo(3);
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
        assertThat(TinyRuns.tiny(WalkEnv::new, folder).run().updates()).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({
        "step(),  20, env.step_timeout,  3, -1, 3",
        "step(),  20, env.step_timeout,  2,  3, 3",
        "reset(), 18, env.reset_timeout, 1, -1, 3",
        "save(),   1, env.start_timeout, 1, -1, 6",
        "close(),  1, env.step_timeout,  1,  2, 6"
    })
    void anyCallOnAnyThreadIsGivenUp(String call, int step, String key, int threads, int workers, int saved)
            throws IOException {
        assertThatThrownBy(TinyRuns.tiny(walk(BAD_ROW, call, step, this::hang), folder)
                        .set(key, 2 * TIMEOUT)
                        .threads(threads)
                        .set("env.workers", workers)::run)
                .hasMessageContainingAll("hangs", key, "environment 5,", call);

        assertThat(state()).isEqualTo(RunState.FAILED);
        assertThat(savedUpdate()).isBetween(saved - 1L, (long) saved);
    }

    @Test
    void aSimulatorThatOwnsItsLoopIsShownOnItsOwnThread() {
        Supplier<Env> env = () -> new CallbackEnv() {
            @Override
            public EnvSpec spec() {
                return new WalkEnv().spec();
            }

            @Override
            protected void play(Episode episode, Agent agent) {
                agent.act(0, 0);
                hang();
            }
        };

        assertThatThrownBy(impatient(env)::run)
                .hasMessageContainingAll("FailingSimulatorTest.hang(", "(environment 0, step 0, step())");
    }

    @Test
    void anEvaluationThatHangsThrows() {
        TrainingResult result = TinyRuns.tiny(WalkEnv::new, folder).run();

        assertThatThrownBy(Evaluation.of(result.latestCheckpoint())
                        .in(walk(BAD_ROW, "step()", 1, this::hang))
                        // A second thread could play every episode before this row's thread has begun.
                        .set("threads", 1)
                        .set("env.step_timeout", TIMEOUT)::run)
                .hasMessageContainingAll("hangs", "(environment 5, step 1, step())");
    }

    @Test
    void rowsThatAreSlowOnlyTogetherAreNotGivenUp() {
        Supplier<Env> env = () -> new WalkEnv() {
            @Override
            public void step(Action action, Step step) {
                sleep(Duration.ofMillis(100));
                super.step(action, step);
            }
        };

        assertThat(impatient(env)
                        .environments(16)
                        .rolloutSteps(1)
                        .updates(1)
                        .run()
                        .ending())
                .isEqualTo(TrainingResult.Ending.FINISHED);
    }

    private static void sleep(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {120, -1})
    void listenersStayOnTheCallingThreadAndWithNoTimeoutSoDoesTheSimulator(int timeout) {
        Set<Thread> simulating = ConcurrentHashMap.newKeySet();
        Set<Thread> listening = new HashSet<>();
        Runnable note = () -> simulating.add(Thread.currentThread());
        Supplier<Env> env = () -> {
            note.run();
            return walk(0, "step()", 0, note).get();
        };

        TinyRuns.tiny(env, folder)
                .evaluateEvery(3, 2)
                .set("env.start_timeout", timeout)
                .set("env.reset_timeout", timeout)
                .set("env.step_timeout", timeout)
                .listener(TinyRuns.onUpdate(_ -> listening.add(Thread.currentThread())))
                .run();

        assertThat(listening).containsExactly(Thread.currentThread());
        assertThat(simulating).hasSize(1);
        assertThat(simulating.contains(Thread.currentThread())).isEqualTo(timeout == -1);
    }
}
