package dev.canter.reporting.live;

import static dev.canter.reporting.live.TestRun.train;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.reporting.Report;
import dev.canter.reporting.ReportWriter;
import dev.canter.transport.Ring;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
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

    @Test
    void aWriterThatBlocksHoldsUpNeitherTrainingNorOtherOutputsNorClose() throws IOException {
        Semaphore gate = new Semaphore(0);

        trainWith(_ -> gate.acquireUninterruptibly());

        gate.release(1000);
        assertThat(run.console()).containsOnlyOnce("Warning: The writer 'scripted' does not respond");
    }

    @Test
    void whileTheWorkerIsStuckReportsWaitAndThenMergeWithNoCountLost() throws IOException {
        SavedState fresh = SavedState.fresh(run.options(false));
        long last = Outbox.MAX_UNWRITTEN + 500;
        List<Long> received = new ArrayList<>();
        try (Board board = Board.create(run.folder, fresh)) {
            Outbox outbox = new Outbox(board, fresh);
            for (long update = 1; update <= last; update++) {
                outbox.send(new Message.Update(new Report(update, update, 0, Instant.EPOCH, Map.of())));
            }
            assertThat(outbox.save(fresh.window(), Map.of()).unwritten()).hasSize(Outbox.MAX_UNWRITTEN + 1);

            Ring ring = board.attachToRing();
            for (List<byte[]> batch = ring.drain(); !batch.isEmpty(); batch = ring.drain()) {
                for (byte[] bytes : batch) {
                    received.add(
                            ((Message.Update) Message.decode(bytes)).report().steps());
                }
                board.add(Counter.REPORTS_WRITTEN, batch.size());
                outbox.pump();
            }
            assertThat(outbox.save(fresh.window(), Map.of()).written()).isEqualTo(new Position(last, last));
        }

        assertThat(received.removeLast()).isEqualTo(last);
        assertThat(received).isEqualTo(TestRun.oneTo(Outbox.MAX_UNWRITTEN));
    }

    @Test
    void eventFilesOpenedTogetherAreSeparateAndSortInTheOrderOfOpening() throws IOException {
        Path folder = run.folder.resolve("tb");
        for (int step = 1; step <= 12; step++) {
            try (ScalarLog log = ScalarLog.open(folder)) {
                log.write(step, Map.of("eval", 0.5));
                assertThat(run.curve("eval")).as("before close").endsWith(new Events.Point(step, 0.5f));
            }
        }

        assertThat(Events.files(folder)).hasSize(12);
        assertThat(run.curve("eval")).map(Events.Point::step).isEqualTo(TestRun.oneTo(12));
    }
}
