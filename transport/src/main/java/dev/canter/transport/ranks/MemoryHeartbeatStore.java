package dev.canter.transport.ranks;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A board in shared memory, where looking costs so little that each rank watches all others. */
final class MemoryHeartbeatStore implements HeartbeatStore {
    private static final VarHandle LONG = ValueLayout.JAVA_LONG.varHandle();
    private static final long BEAT = 0;
    private static final long CALLS_AND_LEFT = 8;

    private final int rank;
    private final SharedMemoryLayout layout;
    private final MemorySegment memory;

    MemoryHeartbeatStore(int rank, SharedMemoryLayout layout) {
        this.rank = rank;
        this.layout = layout;
        memory = layout.memory();
    }

    @Override
    public void post(Pulse own) {
        LONG.setVolatile(memory, layout.pulse(rank) + CALLS_AND_LEFT, 2 * own.calls() + (own.left() ? 1 : 0));
        LONG.setVolatile(memory, layout.pulse(rank) + BEAT, own.beat());
    }

    @Override
    public @Nullable Pulse pulseOf(int other) {
        long beat = (long) LONG.getVolatile(memory, layout.pulse(other) + BEAT);
        long state = (long) LONG.getVolatile(memory, layout.pulse(other) + CALLS_AND_LEFT);
        return beat == 0 ? null : new Pulse(beat, state / 2, state % 2 == 1);
    }

    /** The text is whole before it is pointed to, so a rank that dies here blocks nobody. */
    @Override
    public RankFailure propose(RankFailure failure) {
        byte[] text = RankFailures.encode(failure);
        memory.set(ValueLayout.JAVA_LONG, layout.verdict(rank), text.length);
        MemorySegment.copy(
                text, 0, memory, ValueLayout.JAVA_BYTE, layout.verdict(rank) + SharedMemoryLayout.LINE, text.length);
        var _ = (boolean) LONG.compareAndSet(memory, layout.judge(), 0L, layout.verdict(rank));
        return Objects.requireNonNull(verdict());
    }

    @Override
    public @Nullable RankFailure verdict() {
        long at = (long) LONG.getVolatile(memory, layout.judge());
        if (at == 0) return null;
        long length = memory.get(ValueLayout.JAVA_LONG, at);
        return RankFailures.decode(
                memory.asSlice(at + SharedMemoryLayout.LINE, length).toArray(ValueLayout.JAVA_BYTE));
    }

    @Override
    public int reach() {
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
