package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.Env;
import dev.canter.env.Episode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoppingTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(60)
    void aStopFileSavesAndStopsOnce() throws IOException {
        TrainingResult result = TinyRuns.walk(folder)
                .updates(Integer.MAX_VALUE)
                .listener(TinyRuns.onUpdate(report -> {
                    if (report.updates() == 2) TinyRuns.createStopFile(folder);
                }))
                .run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.STOPPED);
        assertThat(TinyRuns.updateOf(result.latestCheckpoint())).isEqualTo(result.updates());
        assertThat(TinyRuns.log(folder)).contains("Stopped by the stop file");
        assertThat(folder.resolve("STOP")).doesNotExist();
    }

    @Test
    void aStopFileCountsFromTheStartButNotFromBefore() {
        TrainingResult result = TinyRuns.tiny(
                        () -> new CountingEnv() {
                            @Override
                            public void reset(Episode episode) {
                                TinyRuns.createStopFile(folder);
                            }
                        },
                        folder)
                .run();
        assertThat(result.updates()).isZero();

        TinyRuns.createStopFile(folder);
        assertThat(TinyRuns.walk(folder).run().ending()).isEqualTo(TrainingResult.Ending.FINISHED);
    }

    @Test
    void aStopFileThatCannotBeRemovedStillSavesAndIsNamedAtTheNextStart() {
        TrainingResult result = TinyRuns.walk(folder)
                .updates(1_000_000)
                .listener(TinyRuns.onUpdate(
                        _ -> folder.resolve("STOP/inside").toFile().mkdirs()))
                .run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.STOPPED);
        assertThat(TinyRuns.updateOf(result.latestCheckpoint())).isPositive().isEqualTo(result.updates());
        assertThatThrownBy(TinyRuns.walk(folder)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("STOP");
    }

    @ParameterizedTest(name = "after update {0}")
    @ValueSource(ints = {0, 2})
    void anInterruptSavesAndStopsAndIsHandedBack(int update) {
        Training.Builder training = TinyRuns.walk(folder)
                .threads(2)
                .set("env.workers", 2)
                .listener(TinyRuns.onUpdate(report -> {
                    if (report.updates() == update) Thread.currentThread().interrupt();
                }));
        if (update == 0) Thread.currentThread().interrupt();
        TrainingResult result;
        try {
            result = training.run();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.STOPPED);
        assertThat(TinyRuns.updateOf(result.latestCheckpoint())).isEqualTo(update);
    }

    @Test
    void anInterruptWhileTheEnvironmentsStartIsAStopLikeAnyOther() throws IOException {
        assertThat(runInterruptedAtStart().ending()).isEqualTo(TrainingResult.Ending.STOPPED);

        TinyRuns.stopAfter(2, TinyRuns.tiny(CountingEnv::new, folder));
        TrainingResult resumed = runInterruptedAtStart();
        assertThat(resumed.ending()).isEqualTo(TrainingResult.Ending.STOPPED);
        assertThat(resumed.updates()).isEqualTo(2);

        TinyRuns.tiny(CountingEnv::new, folder).run();
        String log = TinyRuns.log(folder);
        assertThat(runInterruptedAtStart().ending()).isEqualTo(TrainingResult.Ending.FINISHED);
        assertThat(TinyRuns.log(folder)).isEqualTo(log);
    }

    private TrainingResult runInterruptedAtStart() {
        Supplier<Env> interrupting = () -> {
            Thread.currentThread().interrupt();
            return new CountingEnv();
        };
        try {
            return TinyRuns.tiny(interrupting, folder).run();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aRuleFinishesTheRunUntilItsBudgetChanges() {
        TrainingResult result = TinyRuns.walk(folder)
                .stopWhen(_ -> false)
                .stopWhen(report -> report.updates() == 2)
                .run();

        assertThat(result.ending()).isEqualTo(TrainingResult.Ending.ENDED_EARLY);
        assertThat(TinyRuns.updateOf(TinyRuns.checkpoint(folder, "ckpt.0"))).isEqualTo(2);
        assertThat(TinyRuns.reports(TinyRuns.walk(folder))).isEmpty();
        assertThat(TinyRuns.reports(TinyRuns.walk(folder).updates(7))).hasSize(5);
    }

    @Test
    void aListenerHearsOfEachFileOnceItIsWhole() {
        List<String> heard = new ArrayList<>();
        TinyRuns.tiny(CountingEnv::new, folder)
                .set("num_checkpoints", 2)
                .updates(3)
                .listener(new TrainingListener() {
                    @Override
                    public void onCheckpoint(Path file) {
                        heard.add(file.getFileName().toString().replace(".safetensors", "@") + TinyRuns.updateOf(file));
                    }
                })
                .run();

        assertThat(heard)
                .containsExactly("latest@0", "ckpt.0@2", "best@1", "latest@2", "ckpt.1@3", "best@3", "latest@3");
    }

    @Test
    void aListenerThatThrowsLosesNoWork() {
        var failure = new IllegalStateException("no network");
        Training.Builder training = TinyRuns.walk(folder).listener(TinyRuns.onUpdate(report -> {
            if (report.updates() == 4) throw failure;
        }));

        assertThatThrownBy(training::run).isSameAs(failure);
        assertThat(TinyRuns.reports(TinyRuns.walk(folder)))
                .extracting(UpdateReport::updates)
                .containsExactly(5L, 6L);
    }

    @Test
    void anEvaluationThatFailsLosesNoWork() throws IOException {
        Supplier<Env> unnumbered = () -> new WalkEnv() {
            @Override
            public void reset(Episode episode) {
                if (episode.hasNumber()) throw new IllegalStateException("no test set");
                super.reset(episode);
            }
        };

        assertThatThrownBy(TinyRuns.tiny(unnumbered, folder).evaluateEvery(4, 1)::run)
                .hasMessageContaining("no test set");

        assertThat(TinyRuns.reports(TinyRuns.tiny(unnumbered, folder).set("eval.interval", 0)))
                .hasSize(2);
        assertThat(TinyRuns.logged(folder, "update")).containsExactly(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
    }

    @Test
    void runsLeaveNoThreadEnvironmentOrOpenFileHoweverTheyEnd() throws IOException, InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        var open = new AtomicInteger();
        Supplier<Env> counted = () -> {
            open.incrementAndGet();
            return new WalkEnv() {
                @Override
                public void close() {
                    open.decrementAndGet();
                }
            };
        };
        for (int i = 0; i < 2; i++) {
            Path run = folder.resolve("run" + i);
            Supplier<Training.Builder> training = () ->
                    TinyRuns.tiny(counted, run).threads(3).set("env.workers", 2).evaluateEvery(2, 2);
            TinyRuns.stopAfter(2, training.get());
            assertThatThrownBy(training.get().seed(5)::run).isInstanceOf(BadInputException.class);
            assertThatThrownBy(training.get()
                            .stopWhen(
                                    report -> report.evaluation().orElseThrow().reward() > 0)::run)
                    .hasMessage("No value present");
            training.get().run().evaluate(2);
        }

        assertThat(open).hasValue(0);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (before.contains(thread) || !thread.getName().startsWith("canter")) continue;
            assertThat(thread.join(Duration.ofSeconds(30)))
                    .as("%s has ended", thread)
                    .isTrue();
        }
        assertThat(openFiles()).noneMatch(file -> file.startsWith(folder));
    }

    /** Only Linux tells. */
    private static List<Path> openFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (File handle : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            files.add(handle.getCanonicalFile().toPath());
        }
        return files;
    }
}
