package dev.canter.reporting.worker;

import static dev.canter.reporting.worker.TestRun.train;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.live.ScalarLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WritersTest {
    private TestRun run;

    @BeforeEach
    void createRun(@TempDir Path folder) {
        run = new TestRun(folder);
    }

    private void trainWith(ReportWriter writer) throws IOException {
        ScriptedWriterFactory.script = writer;
        try (Reporter reporter = Reporter.start(run.options(false, "scripted", "tb"), null)) {
            train(reporter, 1, 1000, 1);
        }
        assertThat(run.updates()).isEqualTo(TestRun.oneTo(1000));
        assertThat(run.curve("reward")).hasSize(1000);
    }

    @Test
    void aUsersWriterIsFoundByNameAndGetsEveryReport() throws IOException {
        List<Long> seen = new ArrayList<>();

        trainWith(report -> seen.add(report.updates()));

        assertThat(Reporter.writerNames()).containsExactly("html", "scripted", "tb", "wb");
        assertThat(seen).isEqualTo(TestRun.oneTo(1000));
    }

    @Test
    void aWriterThatThrowsIsReportedOnce() throws IOException {
        trainWith(_ -> {
            throw new IOException("out of paper");
        });

        assertThat(run.console()).containsOnlyOnce("Warning: The writer 'scripted' failed (out of paper)");
        assertThat(run.log()).containsOnlyOnce("out of paper");
    }

    @Test
    void aWriterThatCannotOpenIsReportedOnce() throws IOException {
        trainWith(null);

        assertThat(run.console()).containsOnlyOnce("Warning").contains("no script");
    }

    @Tag("slow")
    @Test
    void aWriterThatBlocksHoldsUpNeitherTrainingNorOtherOutputsNorClose() throws IOException {
        Semaphore gate = new Semaphore(0);

        trainWith(_ -> gate.acquireUninterruptibly());

        gate.release(1000);
        assertThat(run.console()).containsOnlyOnce("Warning: The writer 'scripted' does not respond");
    }

    @Test
    void reportsFasterThanTheFilesWaitInBoundedMemoryAndAllGetTheirRow() throws IOException {
        Map<String, Double> large = Map.of("x".repeat(20_000), 1.0);
        int updates = 3 * ReportOutbox.MAX_UNWRITTEN_BYTES / 20_000;
        try (Reporter reporter = Reporter.start(run.options(false), null)) {
            for (long update = 1; update <= updates; update++) {
                reporter.update(update, update, 0, TestRun.episodes(), large);
            }
            // In a checkpoint they are in Base64, which adds a third.
            assertThat(reporter.state().length()).isLessThan(ReportOutbox.MAX_UNWRITTEN_BYTES * 3 / 2);
        }

        assertThat(run.updates()).isEqualTo(TestRun.oneTo(updates));
    }

    @Test
    @Tag("slow")
    void aWriterThatIsFarBehindButMovingMissesNothing() throws IOException {
        int updates = OutputThread.MAX_BACKLOG + 20_000;
        List<Long> seen = new ArrayList<>();
        try (Reporter reporter = startSlowUntilTrainingWaits(seen, updates)) {
            train(reporter, 1, updates, 1);
        }

        assertThat(seen).isEqualTo(TestRun.oneTo(updates));
    }

    /** The writer takes a millisecond for each report until the metrics are a full queue ahead of it. */
    private Reporter startSlowUntilTrainingWaits(List<Long> seen, int updates) throws IOException {
        var hurry = new AtomicBoolean();
        ScriptedWriterFactory.script = report -> {
            seen.add(report.updates());
            if (hurry.get()) return;
            LockSupport.parkNanos(1_000_000);
            hurry.set(
                    run.status().updates() >= Math.min(updates, report.updates() + OutputThread.MAX_BACKLOG + 10_000));
        };
        return Reporter.start(run.options(false, "scripted"), null);
    }

    @Test
    void eventFilesOpenedTogetherAreSeparateAndSortInTheOrderOfOpening() throws IOException {
        Path folder = run.folder.resolve("tb");
        for (int step = 1; step <= 12; step++) {
            try (ScalarLog log = ScalarLog.open(folder)) {
                log.write(step, Map.of("eval", 0.5));
                assertThat(run.curve("eval")).as("before close").endsWith(new TensorBoardEvents.Point(step, 0.5f));
            }
        }

        assertThat(TensorBoardEvents.files(folder)).hasSize(12);
        assertThat(run.curve("eval")).map(TensorBoardEvents.Point::step).isEqualTo(TestRun.oneTo(12));
    }
}
