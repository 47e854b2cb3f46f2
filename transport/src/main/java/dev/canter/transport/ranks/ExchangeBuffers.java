package dev.canter.transport.ranks;

import dev.canter.transport.waiting.Bell;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.stream.IntStream;

/**
 * Ranks pass data in rounds: each fills its tray, all meet, and each reads any tray. Rounds take turns between two sets
 * of trays, so a quick rank may fill the next while a slow one still reads the last.
 */
final class ExchangeBuffers {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
    private static final long CALL = 0;
    private static final long LENGTH = 8;

    private final int rank;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;
    private final HeartbeatThread watch;
    private final Bell bell;
    private long rounds;

    ExchangeBuffers(int rank, SharedMemoryLayout layout, HeartbeatThread watch, boolean futex) {
        this.rank = rank;
        this.layout = layout;
        this.watch = watch;
        memory = layout.memory();
        bell = new Bell(layout.bell(), futex);
    }

    /** Where this rank's data for the next meeting goes. */
    long outgoing() {
        return layout.tray(rank, (int) (rounds & 1)) + SharedMemoryLayout.LINE;
    }

    /** Where a rank's data of the last meeting lies. */
    long incoming(int from) {
        return label(from) + SharedMemoryLayout.LINE;
    }

    /** The length that a rank gave at the last meeting. */
    int length(int from) {
        return memory.get(ValueLayout.JAVA_INT, label(from) + LENGTH);
    }

    private long label(int from) {
        return layout.tray(from, (int) (~rounds & 1));
    }

    /** Waits for all ranks, which must be in the same call. */
    void meet(long call, int length) {
        long label = outgoing() - SharedMemoryLayout.LINE;
        memory.set(ValueLayout.JAVA_LONG, label + CALL, call);
        memory.set(ValueLayout.JAVA_INT, label + LENGTH, length);
        int seen = bell.count();
        rounds++;
        if ((long) LONG.getAndAdd(memory, layout.arrivals(), 1L) + 1 == rounds * layout.size()) bell.ring();
        for (bell.await(seen); bell.count() == seen; bell.await(seen)) watch.check();
        watch.progress().advance();
        for (int from = 0; from < layout.size(); from++) {
            if (callOf(from) != call) disagree();
        }
    }

    private long callOf(int from) {
        return memory.get(ValueLayout.JAVA_LONG, label(from) + CALL);
    }

    private void disagree() {
        watch.report(CollectiveKind.disagreement(
                IntStream.range(0, layout.size()).mapToLong(this::callOf).toArray()));
        watch.check();
    }
}
