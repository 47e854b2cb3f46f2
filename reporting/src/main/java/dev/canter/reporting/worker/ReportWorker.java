package dev.canter.reporting.worker;

import dev.canter.reporting.RunState;
import dev.canter.transport.Ring;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The body of the thread {@code canter-report}. Twenty times a second it updates the clocks in the status file, and
 * passes the messages in the ring to the outputs.
 */
final class ReportWorker implements Runnable {
    private static final long SLEEP_NANOS = 50_000_000;
    private static final long POLL_NANOS = 500_000;
    /** After a batch this large the worker does not sleep, as the outbox probably holds more. */
    private static final int LARGE_BATCH = 128;

    private final StatusFile statusFile;
    private final Ring ring;
    private final long clockOrigin;
    private final ReportOutputs outputs;
    private int unflushedReports;
    private boolean finished;
    private boolean closed;

    ReportWorker(StatusFile statusFile, long clockOrigin, ReportOutputs outputs) {
        this.statusFile = statusFile;
        this.ring = statusFile.attachToRing();
        this.clockOrigin = clockOrigin;
        this.outputs = outputs;
    }

    @Override
    public void run() {
        // The counter may hold the pauses from before a resume, and the JVM counts those from before this run.
        long collectionOffset = statusFile.get(StatusCounter.GARBAGE_COLLECTION) - garbageCollectionNanos();
        while (!closed) {
            if (!finished) {
                statusFile.set(StatusCounter.GARBAGE_COLLECTION, collectionOffset + garbageCollectionNanos());
                statusFile.set(StatusCounter.ELAPSED, System.nanoTime() - clockOrigin);
            }
            List<byte[]> batch = ring.drain();
            handle(batch);
            statusFile.add(StatusCounter.HEARTBEAT, 1);
            if (!closed && batch.size() < LARGE_BATCH) LockSupport.parkNanos(SLEEP_NANOS);
        }
        outputs.close(this::idle);
    }

    /** One round of waiting for a slow output. */
    private void idle() {
        statusFile.add(StatusCounter.HEARTBEAT, 1);
        LockSupport.parkNanos(POLL_NANOS);
    }

    private void handle(List<byte[]> batch) {
        for (byte[] message : batch) {
            switch (message[0]) {
                case RingMessage.REPORT -> {
                    outputs.writeReport(RingMessage.toReport(message));
                    unflushedReports++;
                }
                case RingMessage.LINE -> outputs.writeLine(RingMessage.toText(message));
                case RingMessage.FINISH -> {
                    finished = true;
                    outputs.finish(StatusFile.status(RunState.valueOf(RingMessage.toText(message)), statusFile::get));
                }
                default -> closed = true;
            }
        }
        if (!finished) outputs.showProgress(StatusFile.status(RunState.RUNNING, statusFile::get));
        outputs.flush(this::idle);
        // Reports that are not in the metrics file must stay in the outbox, so that each checkpoint holds them.
        if (outputs.metricsFailure().isPresent()) return;
        statusFile.add(StatusCounter.REPORTS_WRITTEN, unflushedReports);
        unflushedReports = 0;
    }

    /** How long garbage collection has stopped this JVM. Concurrent collectors also list "Cycles", which do not. */
    private static long garbageCollectionNanos() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!collector.getName().endsWith("Cycles")) millis += Math.max(0, collector.getCollectionTime());
        }
        return millis * 1_000_000;
    }
}
