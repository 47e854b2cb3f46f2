package dev.canter.reporting.worker;

import dev.canter.transport.Ring;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * The {@link Reporter}'s end of the ring. It queues the messages that do not fit yet. It also keeps each report until
 * the worker has written it, so that a checkpoint can hold the reports that a kill would otherwise lose.
 */
final class ReportOutbox {
    /** The reporter waits at this size, which also bounds what the unwritten reports add to a checkpoint. */
    static final int MAX_UNWRITTEN_BYTES = 4 << 20;

    private final StatusFile statusFile;
    private final Ring ring;
    private final Deque<byte[]> unsent = new ArrayDeque<>();
    private final Deque<byte[]> unwritten = new ArrayDeque<>();
    private long unwrittenBytes;
    private ReportPosition lastWritten;
    private long reportsWritten;

    ReportOutbox(StatusFile statusFile, SavedReports saved) {
        this.statusFile = statusFile;
        this.ring = statusFile.attachToRing();
        this.lastWritten = saved.lastWritten();
        saved.unwritten().forEach(this::send);
    }

    /** Sends a {@link RingMessage}, without ever blocking. */
    void send(byte[] message) {
        if (message[0] == RingMessage.REPORT) {
            unwritten.addLast(message);
            unwrittenBytes += message.length;
        }
        unsent.addLast(message);
        poll();
    }

    /** Forgets the reports that the worker has written, and moves as many queued messages as fit into the ring. */
    void poll() {
        for (long count = statusFile.get(StatusCounter.REPORTS_WRITTEN); reportsWritten < count; reportsWritten++) {
            byte[] report = unwritten.removeFirst();
            lastWritten = RingMessage.toPosition(report);
            unwrittenBytes -= report.length;
        }
        while (!unsent.isEmpty() && ring.offer(unsent.getFirst())) unsent.removeFirst();
    }

    /** Whether too many reports were unwritten at the last {@link #poll}. */
    boolean isFull() {
        return unwrittenBytes >= MAX_UNWRITTEN_BYTES;
    }

    SavedReports save(RunningTotals totals, Map<StatusCounter, Long> counters) {
        poll();
        return new SavedReports(totals, counters, lastWritten, List.copyOf(unwritten));
    }
}
