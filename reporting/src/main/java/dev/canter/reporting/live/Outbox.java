package dev.canter.reporting.live;

import dev.canter.reporting.Report;
import dev.canter.transport.Ring;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The producer's end of the ring. It holds what does not fit yet, and remembers each report until the worker has
 * written it. Past a limit, new reports are merged: their counts are totals, so the newest stands for all before it.
 */
final class Outbox {
    static final int MAX_UNWRITTEN = 16_384;

    private final Board board;
    private final Ring ring;
    private final Deque<byte[]> unsent = new ArrayDeque<>();
    private final Deque<Encoded> unwritten = new ArrayDeque<>();
    private @Nullable Encoded merged;
    private Position written;
    private long reportsWritten;

    @SuppressWarnings("ArrayRecordComponent") // never changed or compared
    private record Encoded(Position position, byte[] bytes) {}

    Outbox(Board board, SavedState state) {
        this.board = board;
        this.ring = board.attachToRing();
        this.written = state.written();
        for (byte[] report : state.unwritten()) send(Message.decode(report));
    }

    void send(Message message) {
        if (message instanceof Message.Update(Report report)) {
            admitMerged(MAX_UNWRITTEN);
            merged = new Encoded(Position.of(report), message.encode());
        } else {
            if (!(message instanceof Message.Line)) admitMerged(Integer.MAX_VALUE);
            unsent.addLast(message.encode());
        }
        pump();
    }

    /** Moves as much as fits into the ring. */
    void pump() {
        admitMerged(MAX_UNWRITTEN);
        while (!unsent.isEmpty() && ring.offer(unsent.getFirst())) unsent.removeFirst();
    }

    SavedState save(Window window, Map<Counter, Long> counters) {
        pump();
        List<byte[]> reports = new ArrayList<>();
        for (Encoded report : unwritten) reports.add(report.bytes);
        if (merged != null) reports.add(merged.bytes);
        return new SavedState(window, counters, written, reports);
    }

    private void admitMerged(int limit) {
        for (long count = board.get(Counter.REPORTS_WRITTEN); reportsWritten < count; reportsWritten++) {
            written = unwritten.removeFirst().position;
        }
        if (merged == null || unwritten.size() >= limit) return;
        unwritten.addLast(merged);
        unsent.addLast(merged.bytes);
        merged = null;
    }
}
