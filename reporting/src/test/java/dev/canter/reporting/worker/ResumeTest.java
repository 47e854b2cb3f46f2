package dev.canter.reporting.worker;

import static dev.canter.reporting.worker.TestRun.episodes;
import static dev.canter.reporting.worker.TestRun.train;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.reporting.Phase;
import dev.canter.reporting.ReportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ResumeTest {
    private TestRun run;

    @BeforeEach
    void createRun(@TempDir Path folder) {
        run = new TestRun(folder);
    }

    /** Reports up to step 150, and returns the state at step 100. */
    private String trainPastACheckpoint() throws IOException {
        try (Reporter reporter = run.start(null)) {
            train(reporter, 1, 10, 1);
            String state = reporter.state();
            train(reporter, 11, 15, -100);
            return state;
        }
    }

    @Test
    void pointsAfterTheCheckpointAreSuperseded() throws IOException {
        String state = trainPastACheckpoint();
        Files.writeString(run.folder.resolve("metrics.jsonl"), "{\"step\":1", StandardOpenOption.APPEND);

        try (Reporter reporter = run.start(state)) {
            train(reporter, 11, 12, 1);
        }

        assertThat(run.updates()).isEqualTo(TestRun.oneTo(12));
        assertThat(run.column("reward")).containsOnly(1.0);
        assertThat(run.curve("reward"))
                .isEqualTo(TestRun.oneTo(12).stream()
                        .map(update -> new TensorBoardEvents.Point(10 * update, 1))
                        .toList());
        assertThat(run.log()).contains("from step 100: reports above for later steps are superseded");
    }

    @Test
    void thePointsUpToTheCheckpointStayAsTheyWereWritten() throws Exception {
        String state;
        try (Reporter reporter = run.start(null)) {
            train(reporter, 1, 100, 1);
            TestRun.await(() -> reporter.state().contains("\"unwritten\":[]"));
            state = reporter.state();
            train(reporter, 101, 200, 1);
        }
        List<JsonNode> written = run.metrics();
        Files.write(run.folder.resolve("metrics.jsonl"), new byte[10_000], StandardOpenOption.APPEND);

        run.start(state).close();

        assertThat(run.metrics()).isEqualTo(written.subList(0, 100));
        assertThat(run.curve("reward")).hasSize(100).endsWith(new TensorBoardEvents.Point(1000, 1));
    }

    @Test
    void startingWithoutAStateSupersedesEverything() throws IOException {
        trainPastACheckpoint();

        try (Reporter reporter = run.start(null)) {
            train(reporter, 1, 1, 7);
        }

        assertThat(run.column("reward")).containsExactly(7.0);
        assertThat(run.curve("reward")).containsExactly(new TensorBoardEvents.Point(10, 7));
        assertThat(run.log()).contains("from step 0");
    }

    @Test
    void summariesAreTheSameWithAResumeAfterEveryUpdate(@TempDir Path other) throws IOException {
        Random random = new Random(3);
        String state = null;
        try (Reporter unbroken = new TestRun(other).start(null)) {
            for (int update = 1; update <= 30; update++) {
                EpisodesByStart totals = episodes();
                int count = update % 10 < 5 ? 0 : random.nextInt(4); // gaps longer than the window
                for (int i = 0; i < count; i++) {
                    totals.ended(update)
                            .add(random.nextGaussian(), 9, random.doubles(1).toArray(), 0);
                }
                if (update == 17) totals.addAll(TestRun.episodesOf(17, Double.NEGATIVE_INFINITY));
                try (Reporter resumed = run.start(state)) {
                    assertThat(resumed.update(update, update, 0, totals, Map.of()))
                            .usingRecursiveComparison()
                            .ignoringFields("seconds", "stepsPerSecond")
                            .isEqualTo(unbroken.update(update, update, 0, totals, Map.of()));
                    state = resumed.state();
                }
            }
        }
        assertThat(run.updates()).isEqualTo(TestRun.oneTo(30));
        assertThat(run.column("perf/seconds")).isSorted();
    }

    @Test
    void theRewardDoesNotDipWhileNoEpisodeHasEndedSinceTheResume() throws IOException {
        String state;
        try (Reporter reporter = run.start(null)) {
            train(reporter, 1, 2, 1000);
            reporter.time(Phase.LEARNING, 2_000_000_000);
            state = reporter.state();
        }

        try (Reporter reporter = run.start(state)) {
            assertThat(run.status().reward()).hasValue(1000);
            for (int update = 3; update <= 9; update++) reporter.update(10L * update, update, 0, episodes(), Map.of());
        }

        assertThat(run.column("reward")).hasSize(9).containsOnly(1000.0);
        assertThat(run.column("perf/learning_seconds")).endsWith(2.0);
    }

    @Test
    void stepsStayRightAcrossTwoToTheThirtyOne() throws IOException {
        long last = Integer.MAX_VALUE / 10;
        String state;
        try (Reporter reporter = run.start(null)) {
            train(reporter, last, last, 1);
            state = reporter.state();
            train(reporter, last + 1, last + 5, 1);
        }
        try (Reporter reporter = run.start(state)) {
            train(reporter, last + 1, last + 1, 1);
        }

        assertThat(run.column("step")).containsExactly(2_147_483_640.0, 2_147_483_650.0);
        assertThat(run.curve("reward"))
                .map(TensorBoardEvents.Point::step)
                .containsExactly(2_147_483_640L, 2_147_483_650L);
        assertThat(run.status().steps()).isEqualTo(2_147_483_650L);
        assertThat(run.console()).contains("step 2147483650");
    }

    @Test
    void aResumeMayHaveASmallerWindowAndOtherMetrics() throws IOException {
        String state = trainPastACheckpoint();
        List<String> metrics = List.of("spl");
        ReportOptions options = new ReportOptions(
                "a1b2",
                Map.of(),
                run.folder,
                run.folder.resolve("log"),
                null,
                List.of("tb"),
                1,
                2,
                metrics,
                null,
                false);
        var totals = new EpisodesByStart(metrics);
        totals.ended(11).add(3, 1, new double[] {0.25}, 0);

        try (Reporter reporter = Reporter.start(options, state)) {
            UpdateSummary summary = reporter.update(110, 11, 0, totals, Map.of());

            assertThat(summary.reward()).hasValue((1 + 3) / 2.0);
            assertThat(summary.metrics()).isEqualTo(Map.of("spl", 0.25));
        }
    }

    @Test
    void theMeansOfFormat1AreReportedUntilThereAreNewOnes() throws IOException {
        String state = """
                {"version":1,"environments":0,"inference":0,"learning":0,"peers":0,"checkpoints":0,"evaluation":0,
                 "garbage_collection":0,"elapsed":9,"updates":2,"progress":0,
                 "written":{"step":20,"update":2},"unwritten":[],
                 "window":{"episodes":3,"steps":20,"nanos":9,"updates":[
                  {"steps":10,"nanos":5,"finished":{"episodes":2,"length":8,"return":10.0,"metrics":{}}},
                  {"steps":10,"nanos":4,"finished":{"episodes":1,"length":4,"return":2.0,"metrics":{}}}]}}""";

        try (Reporter reporter = run.start(state)) {
            assertThat(reporter.update(30, 3, 0, episodes(), Map.of()).reward()).hasValue((10 + 2) / 3.0);
            assertThat(reporter.update(40, 4, 0, TestRun.episodesOf(4, 7), Map.of())
                            .reward())
                    .hasValue(7);
        }
    }

    @Test
    void badInputIsRefusedAndLeavesTheEarlierReports() throws IOException {
        String state = trainPastACheckpoint();

        assertThatThrownBy(() -> run.start(state.replace("\"version\":1", "\"version\":9")))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(run.folder.toString(), "version 9");
        assertThatThrownBy(() -> run.start(state.substring(0, 400))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> Reporter.start(run.options(false, "tensorbored"), null))
                .hasMessageContainingAll("tensorbored", "scripted, tb");
        Files.move(run.folder.resolve("tb"), run.folder.resolve("moved"));
        Path notAFolder = Files.createFile(run.folder.resolve("tb"));
        assertThatThrownBy(() -> run.start(null)).hasMessageContaining(notAFolder.toString());

        assertThat(run.updates()).isEqualTo(TestRun.oneTo(15));
        assertThat(run.status().steps()).isEqualTo(150);
    }
}
