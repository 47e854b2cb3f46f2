package dev.canter.transport.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Heartbeats for ranks on one machine, in their shared memory. Reads are so cheap that each rank watches all others.
 */
final class MemoryHeartbeatStore implements HeartbeatStore {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
    private static final long SEQUENCE_OFFSET = 0;

    /** Holds twice the number of calls, plus 1 if the rank has left, so that both change in one atomic write. */
    private static final long STATE_OFFSET = 8;

    private final int rank;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;

    MemoryHeartbeatStore(int rank, SharedMemoryLayout layout) {
        this.rank = rank;
        this.layout = layout;
        memory = layout.memory();
    }

    @Override
    public void publish(Heartbeat own) {
        LONG.setVolatile(memory, layout.heartbeat(rank) + STATE_OFFSET, 2 * own.calls() + (own.hasLeft() ? 1 : 0));
        LONG.setVolatile(memory, layout.heartbeat(rank) + SEQUENCE_OFFSET, own.sequence());
    }

    @Override
    public @Nullable Heartbeat heartbeatOf(int other) {
        long sequence = (long) LONG.getVolatile(memory, layout.heartbeat(other) + SEQUENCE_OFFSET);
        long state = (long) LONG.getVolatile(memory, layout.heartbeat(other) + STATE_OFFSET);
        return sequence == 0 ? null : new Heartbeat(sequence, state / 2, state % 2 == 1);
    }

    /**
     * Writes the failure to this rank's own area, and then tries to point the shared word at it. No lock is held, so a
     * rank that dies halfway blocks no other.
     */
    @Override
    public RankFailure recordFailure(RankFailure failure) {
        byte[] text = RankFailures.encode(failure);
        long at = layout.failure(rank);
        memory.set(ValueLayout.JAVA_LONG, at, text.length);
        MemorySegment.copy(text, 0, memory, ValueLayout.JAVA_BYTE, at + SharedMemoryLayout.PADDING, text.length);
        var _ = (boolean) LONG.compareAndSet(memory, layout.firstFailurePointer(), 0L, at);
        return Objects.requireNonNull(firstFailure());
    }

    @Override
    public @Nullable RankFailure firstFailure() {
        long at = (long) LONG.getVolatile(memory, layout.firstFailurePointer());
        if (at == 0) return null;
        long length = memory.get(ValueLayout.JAVA_LONG, at);
        return RankFailures.decode(
                memory.asSlice(at + SharedMemoryLayout.PADDING, length).toArray(ValueLayout.JAVA_BYTE));
    }

    @Override
    public int ranksWatched() {
        return layout.size();
    }

    @Override
    public Duration period() {
        return Duration.ofMillis(50);
    }

    @Override
    public String absenceHint() {
        return "";
    }
}
