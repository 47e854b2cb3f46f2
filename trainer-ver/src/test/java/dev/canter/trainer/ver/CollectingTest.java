package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.canter.env.Action;
import dev.canter.env.EnvException;
import dev.canter.env.Step;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.config.Settings;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who waits for whom while rollouts are collected. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CollectingTest {
    @TempDir
    Path folder;

    private Training.Builder beforeEachStep(Consumer<NumberedEnv> action) {
        return VerRuns.tiny(
                () -> new NumberedEnv() {
                    @Override
                    public void step(Action chosen, Step step) {
                        action.accept(this);
                        super.step(chosen, step);
                    }
                },
                folder);
    }

    @ParameterizedTest(name = "{0} inference workers, overlap: {1}")
    @CsvSource({"1, false", "2, false", "1, true"})
    void aBlockedEnvironmentHoldsUpNoUpdateAndItsStepIsLearnedFromLater(int workers, boolean overlap) {
        var released = new CountDownLatch(1);
        List<Long> lateVersions = new ArrayList<>();
        var updates = new AtomicInteger();
        Training.Builder training = beforeEachStep(env -> {
                    if (env.row == 3) VerRuns.await(released);
                })
                .set("rl.ver.num_inference_workers", workers)
                .set(VerRuns.OVERLAP, overlap)
                .updates(1_000_000)
                .stopWhen(_ -> !lateVersions.isEmpty());

        CustomVerAgent.inspect(training, agent -> {
            var storage = (VerStorage) agent.storage();
            if (storage.trajectories().steps(3) > 0) {
                lateVersions.add(storage.version(storage.trajectories().slot(3, 0)));
            }
            if (updates.incrementAndGet() == 5) released.countDown();
        });

        assertThat(updates).hasValueGreaterThan(5);
        assertThat(lateVersions).containsExactly(0L);
    }

    @ParameterizedTest(name = "env.workers = {0}")
    @ValueSource(ints = {-1, VerRuns.ROWS})
    void overlapCollectsOneRolloutDuringAnUpdateAndNoMore(int workers) {
        int quota = VerRuns.ROWS * VerRuns.ROLLOUT;
        var twoRollouts = new CountDownLatch(2 * quota);
        var taken = new AtomicInteger();
        Training.Builder training = beforeEachStep(_ -> {
            taken.incrementAndGet();
            twoRollouts.countDown();
        });

        CustomVerAgent.inspect(
                training.set(VerRuns.OVERLAP, true).set("env.workers", workers).updates(1),
                _ -> VerRuns.await(twoRollouts));

        assertThat(taken.get()).isBetween(2 * quota, 2 * quota + VerRuns.ROWS);
    }

    @ParameterizedTest(name = "env.workers = {0}, overlap: {1}, variable: {2}")
    @CsvSource({"-1, false, true", "-1, true, true", "4, false, true", "4, true, true", "2, false, false"})
    void anEnvironmentsExceptionEndsTheRunWithItsMessage(int workers, boolean overlap, boolean variable) {
        Training.Builder training = beforeEachStep(env -> {
                    if (env.row == 2 && env.number == 20) throw new IllegalStateException("the gearbox broke");
                })
                .updates(1_000_000)
                .threads(2)
                .set("env.workers", workers)
                .set(VerRuns.OVERLAP, overlap)
                .set("rl.ver.variable_experience", variable);

        assertThatThrownBy(training::run).isInstanceOf(EnvException.class).hasMessageContaining("the gearbox broke");
        assertThat(folder.resolve("manifest.json")).content().contains("\"failed\"");
        assertThat(VerRuns.collectingThreads()).isEmpty();
    }

    @ParameterizedTest(name = "fast: {0}")
    @CsvSource({"true, 0", "false, 4"})
    void eachRowGetsAThreadUnlessItsEnvironmentIsFast(boolean fast, int threads) {
        Training.Builder training =
                fast ? Training.of(new InlineEnvFactory(NumberedEnv::new)) : Training.of(NumberedEnv::new);

        CustomVerAgent.inspect(
                VerRuns.tiny(training, folder).set("env.workers", -1),
                _ -> assertThat(VerRuns.collectingThreads())
                        .filteredOn(thread -> thread.getName().startsWith("canter-env-"))
                        .hasSize(threads));
    }

    @Test
    void aFailingUpdateEndsTheCollectionThatOverlapsIt() {
        Training.Builder training = VerRuns.tiny(NumberedEnv::new, folder).set(VerRuns.OVERLAP, true);

        assertThatThrownBy(() -> CustomVerAgent.inspect(training, _ -> {
                    throw new IllegalStateException("out of ideas");
                }))
                .hasMessage("out of ideas");
        assertThat(VerRuns.collectingThreads()).isEmpty();
    }

    @Test
    void anInlineEnvironmentMayInterruptItsOwnThread() {
        Training.Builder training = beforeEachStep(_ -> Thread.currentThread().interrupt());

        assertThat(training.set("env.workers", -1).run().ending()).isEqualTo(TrainingResult.Ending.FINISHED);
    }

    @ParameterizedTest(name = "env.workers = {0}")
    @ValueSource(ints = {-1, 2})
    void microsecondStepsAllocateNothing(int workers) {
        var bean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int steps = 2000;
        var before = new AtomicLong();
        Training.Builder training = VerRuns.tiny(Training.of(Settings.empty()).set("env.id", "CartPole-v1"), folder)
                .environments(2)
                .threads(2)
                .set("env.workers", workers)
                .rolloutSteps(steps)
                .updates(100);

        // The Vector API allocates until it is compiled, so any update after the first may prove it.
        TrainingResult result = training.stopWhen(report -> {
                    long bytes = VerRuns.collectingThreads().stream()
                            .mapToLong(thread -> bean.getThreadAllocatedBytes(thread.threadId()))
                            .sum();
                    double bytesPerStep = (double) (bytes - before.getAndSet(bytes)) / (2 * steps);
                    return report.updates() > 1 && bytesPerStep < 4;
                })
                .run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.ENDED_EARLY);
    }
}
