package dev.canter.reporting.worker;

import static dev.canter.reporting.worker.TestRun.episodes;
import static dev.canter.reporting.worker.TestRun.episodesOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.ThreadMXBean;
import dev.canter.reporting.Phase;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ReporterTest {
    private TestRun run;

    @BeforeEach
    void createRun(@TempDir Path folder) {
        run = new TestRun(folder);
    }

    @Test
    void returnsOfOneAreLoggedAsExactlyOneAndNothingIsLoggedBeforeAnEpisodeEnds() throws IOException {
        try (Reporter reporter = run.start(null)) {
            assertThat(reporter.update(10, 1, 0.1, episodes(), Map.of()).reward())
                    .isEmpty();
            assertThat(run.status().reward()).isEmpty();
            reporter.update(20, 2, 0.2, episodesOf(2, 1, 1, 1), Map.of());
            reporter.update(30, 3, 0.3, episodesOf(3, 1, 1, 1, 1), Map.of());
        }

        assertThat(run.column("reward")).containsExactly(null, 1.0, 1.0);
        assertThat(run.column("episodes")).containsExactly(0.0, 3.0, 7.0);
        assertThat(run.column("episode_length")).containsExactly(null, 5.0, 5.0);
        assertThat(run.curve("reward"))
                .containsExactly(new TensorBoardEvents.Point(20, 1), new TensorBoardEvents.Point(30, 1));
    }

    @Test
    void theMeanIsOverTheEpisodesOfTheLastThreeUpdatesAndNeverFallsToZeroBetweenEpisodes() throws IOException {
        try (Reporter reporter = run.start(null)) {
            reporter.update(1, 1, 0, episodesOf(1, 10, 20), Map.of());
            reporter.update(2, 2, 0, episodesOf(2, 60), Map.of());
            for (int update = 3; update <= 6; update++) reporter.update(update, update, 0, episodes(), Map.of());
            reporter.update(7, 7, 0, episodesOf(7, -4), Map.of());
        }

        assertThat(run.column("reward")).containsExactly(15.0, 30.0, 30.0, 30.0, 30.0, 30.0, -4.0);
    }

    @Test
    void aMetricIsAveragedOverTheEpisodesThatReportedIt() throws IOException {
        double[] success = {1, Double.NaN, 0};
        try (Reporter reporter = run.start(null)) {
            assertThat(reporter.update(1, 1, 0, episodesOf(1, 7), Map.of()).metrics())
                    .isEmpty();
            EpisodesByStart totals = episodes();
            for (int episode = 0; episode < 3; episode++) totals.ended(2).add(3, 1, success, episode);

            UpdateSummary summary = reporter.update(2, 2, 0, totals, Map.of());

            assertThat(summary.metrics()).isEqualTo(Map.of("success", 0.5));
            assertThat(summary.reward()).hasValue((7 + 3 * 3) / 4.0);
        }
        assertThat(run.column("metrics/success")).containsExactly(null, 0.5);
    }

    @Test
    void oddTagsAndNonFiniteValuesLeaveValidJson() throws IOException {
        String tag = "env/\"größe\"\n\\";
        try (Reporter reporter = run.start(null)) {
            Map<String, Double> scalars = Map.of(tag, 2.0, "learner/loss", Double.NaN, "step", 99.0);
            reporter.update(10, 1, 0, episodesOf(1, Double.POSITIVE_INFINITY), scalars);
            TestRun.train(reporter, 2, 4, 1);
        }

        JsonNode first = run.metrics().getFirst();
        assertThat(first.get(tag).asDouble()).isEqualTo(2);
        assertThat(first.get("step").asLong()).isEqualTo(10);
        assertThat(first.get("learner/loss").asText()).isEqualTo("null");
        assertThat(first.get("reward").asText()).isEqualTo("null");
        assertThat(run.metrics().getLast().get("reward").asDouble())
                .as("once out of the window")
                .isEqualTo(1);
    }

    @Test
    void aLocaleWithDecimalCommasOrOtherDigitsChangesNothing() throws IOException {
        Locale original = Locale.getDefault();
        try {
            for (String language : List.of("de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(language));
                try (Reporter reporter = run.start(null)) {
                    reporter.update(1500, 10, 0.5, episodesOf(10, 1234.5), Map.of());
                    reporter.update(3000, 20, 1, episodesOf(11, -1234.49975), Map.of());
                }
                assertThat(Files.readString(run.folder.resolve("metrics.jsonl")))
                        .startsWith("{\"step\":1500,\"update\":10,\"reward\":1234.5,\"episodes\":1,")
                        .contains("\"perf/inference_seconds\":0.0");
                assertThat(run.log().lines().toList().getLast())
                        .contains("100%  step 3000  update 20  return 1.25e-04  episodes 2");
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void theStatusFollowsARolloutAndKeepsTheOutcome() throws IOException {
        assertThat(Reporter.statusOf(run.folder)).isEmpty();
        try (Reporter reporter = run.start(null)) {
            reporter.progress(0.25);
            IntStream.range(0, 1000).parallel().forEach(_ -> reporter.collected(2));
            for (Phase phase : Phase.values()) reporter.time(phase, phase.name().length() * 1_000_000_000L);

            RunStatus status = run.status();
            assertThat(status.state()).isEqualTo(RunState.RUNNING);
            assertThat(status.steps()).isEqualTo(2000);
            assertThat(status.progress()).isEqualTo(0.25);
            for (Phase phase : Phase.values()) {
                String name = phase.name().toLowerCase(Locale.ROOT);
                assertThat(status.timeSplit()).containsEntry(name, (double) name.length());
            }

            reporter.update(2048, 1, 0.5, episodesOf(1, 3), Map.of());
            assertThat(run.status().secondsLeft()).isPresent();
            reporter.finish(RunState.FINISHED);
        }

        assertThat(run.status())
                .extracting("state", "steps", "updates", "reward", "secondsLeft")
                .containsExactly(RunState.FINISHED, 2048L, 1L, OptionalDouble.of(3), OptionalDouble.empty());
    }

    @Test
    void progressAndTheTimeSplitAppearBeforeTheFirstUpdate() throws Exception {
        try (Reporter reporter = run.start(null)) {
            reporter.collected(42);

            TestRun.await(() -> run.console().contains("step 42") && run.log().contains("step 42"));

            assertThat(List.of(run.console(), run.log()))
                    .allSatisfy(text -> assertThat(text)
                            .contains("update 0", "environments", "inference", "learning", "peers", "gc")
                            .doesNotContain("return", "\r", "\u001b"));
        }
    }

    @Test
    void garbageCollectionIsTimedWithoutTheTrainersHelp() throws Exception {
        try (Reporter _ = run.start(null)) {
            TestRun.await(() -> {
                System.gc();
                return run.status().timeSplit().get("garbage_collection") > 0;
            });
        }
        assertThat(run.status().timeSplit().get("garbage_collection")).isPositive();
    }

    @Test
    void onATerminalMessagesPrintAboveTheBar() throws Exception {
        try (Reporter reporter = Reporter.start(run.options(true), null)) {
            TestRun.train(reporter, 1, 1, 12.5);
            TestRun.await(() -> run.console().contains("return 12.5"));
            reporter.warning("50% of %s");
        }

        List<String> screen = Stream.of(run.console().split("\n"))
                .map(line -> line.substring(line.lastIndexOf("\u001b[K") + 3))
                .toList();
        assertThat(screen).hasSize(2).startsWith("Warning: 50% of %s");
        assertThat(screen.getLast()).startsWith(" 50% ███████░░░░░░░  10 steps  return 12.5");
        assertThat(run.log()).contains("Warning: 50% of %s").doesNotContain("\u001b");
    }

    @Test
    void closeWritesEverythingEvenOnAnInterruptedThread() throws IOException {
        String longerThanTheRing = "x".repeat(1 << 20);
        Reporter reporter = run.start(null);
        reporter.message(longerThanTheRing);
        TestRun.train(reporter, 1, 2000, 1);
        Thread.currentThread().interrupt();
        reporter.close();
        reporter.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(run.updates()).isEqualTo(TestRun.oneTo(2000));
        assertThat(run.curve("reward")).hasSize(2000);
        assertThat(run.log())
                .contains(longerThanTheRing, "update 10 ", "update 1990 ")
                .doesNotContain("update 11 ");
    }

    @Test
    void countingDuringARolloutAllocatesNothing() throws IOException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        var totals = new EpisodeTotals(TestRun.METRICS);
        double[] metrics = {1};
        try (Reporter reporter = run.start(null)) {
            long allocated = 0;
            for (int round = 0; round < 2; round++) { // the first links the calls
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int step = 0; step < 100_000; step++) {
                    reporter.collected(1000);
                    reporter.time(Phase.ENVIRONMENTS, 1000);
                    totals.add(1, 1, metrics, 0);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(allocated).isLessThan(10_000);
        }
    }
}
