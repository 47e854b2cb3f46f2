package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunState;
import dev.canter.transport.Ring;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The report worker: it wakes a few times a second, empties the ring into the outputs, and keeps the clocks going. */
final class Worker implements Runnable {
    private static final long SLEEP_NANOS = 50_000_000;
    private static final long POLL_NANOS = 500_000;
    /** A batch this large suggests that more is waiting behind the ring. */
    private static final int LARGE_BATCH = 128;

    private final StatusFile board;
    private final Ring ring;
    private final long clockOrigin;
    private final Outputs outputs;
    private int unflushedReports;
    private boolean finished;
    private boolean closed;

    Worker(StatusFile board, long clockOrigin, Outputs outputs) {
        this.board = board;
        this.ring = board.attachToRing();
        this.clockOrigin = clockOrigin;
        this.outputs = outputs;
    }

    @Override
    public void run() {
        outputs.start();
        long earlierPauses = board.get(Counter.GARBAGE_COLLECTION) - pauseNanos();
        while (!closed) {
            if (!finished) {
                board.set(Counter.GARBAGE_COLLECTION, earlierPauses + pauseNanos());
                board.set(Counter.ELAPSED, System.nanoTime() - clockOrigin);
            }
            List<byte[]> batch = ring.drain();
            handle(batch);
            board.add(Counter.HEARTBEAT, 1);
            if (!closed && batch.size() < LARGE_BATCH) LockSupport.parkNanos(SLEEP_NANOS);
        }
        outputs.close(this::pause);
    }

    private void pause() {
        board.add(Counter.HEARTBEAT, 1);
        LockSupport.parkNanos(POLL_NANOS);
    }

    private void handle(List<byte[]> batch) {
        for (byte[] encoded : batch) {
            // Not a pattern switch, whose first use takes tens of milliseconds.
            Message message = Message.decode(encoded);
            if (message instanceof Message.Update(Report report)) {
                outputs.report(report);
                unflushedReports++;
            } else if (message instanceof Message.Line(String text)) {
                outputs.line(text);
            } else if (message instanceof Message.Finish(RunState outcome)) {
                finished = true;
                outputs.finish(StatusFile.status(outcome, board::get));
            } else {
                closed = true;
            }
        }
        if (!finished) outputs.tick(StatusFile.status(RunState.RUNNING, board::get));
        outputs.flush(this::pause);
        // Until their rows are on disk, reports stay in the outbox and so in each checkpoint.
        if (outputs.metricsFailure().isPresent()) return;
        board.add(Counter.REPORTS_WRITTEN, unflushedReports);
        unflushedReports = 0;
    }

    /** How long garbage collection has stopped this JVM. Cycles, as opposed to pauses, run beside the program. */
    private static long pauseNanos() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!collector.getName().endsWith("Cycles")) millis += Math.max(0, collector.getCollectionTime());
        }
        return millis * 1_000_000;
    }
}
