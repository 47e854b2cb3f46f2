package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.transport.Ring;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/**
 * The producer's end of the ring. It holds what does not fit yet, and remembers each report until the worker has
 * written it. The producer bounds its size by waiting while it {@link #isFull}.
 */
final class Outbox {
    /** A checkpoint holds the unwritten reports too, so this also bounds what they add to one. */
    static final int MAX_UNWRITTEN_BYTES = 4 << 20;

    private final StatusFile board;
    private final Ring ring;
    private final Deque<byte[]> unsent = new ArrayDeque<>();
    private final Deque<Encoded> unwritten = new ArrayDeque<>();
    private long unwrittenBytes;
    private Position written;
    private long reportsWritten;

    @SuppressWarnings("ArrayRecordComponent") // never changed or compared
    private record Encoded(Position position, byte[] bytes) {}

    Outbox(StatusFile board, SavedReports state) {
        this.board = board;
        this.ring = board.attachToRing();
        this.written = state.written();
        for (byte[] report : state.unwritten()) send(Message.decode(report));
    }

    void send(Message message) {
        byte[] bytes = message.encode();
        if (message instanceof Message.Update(Report report)) {
            unwritten.addLast(new Encoded(Position.of(report), bytes));
            unwrittenBytes += bytes.length;
        }
        unsent.addLast(bytes);
        pump();
    }

    /** Forgets the reports that have been written, and moves as much as fits into the ring. */
    void pump() {
        for (long count = board.get(Counter.REPORTS_WRITTEN); reportsWritten < count; reportsWritten++) {
            Encoded report = unwritten.removeFirst();
            written = report.position;
            unwrittenBytes -= report.bytes.length;
        }
        while (!unsent.isEmpty() && ring.offer(unsent.getFirst())) unsent.removeFirst();
    }

    /** As of the last {@link #pump}. */
    boolean isFull() {
        return unwrittenBytes >= MAX_UNWRITTEN_BYTES;
    }

    SavedReports save(RunningTotals window, Map<Counter, Long> counters) {
        pump();
        return new SavedReports(
                window,
                counters,
                written,
                unwritten.stream().map(Encoded::bytes).toList());
    }
}
