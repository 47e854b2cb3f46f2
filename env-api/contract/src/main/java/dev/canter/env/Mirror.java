package dev.canter.env;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A copy of what a shard in another process shows, kept up from the memory that its {@link MirrorSource} writes. The
 * two take turns, which their owners arrange. The copy outlives that memory and that process.
 *
 * @hidden
 */
public final class Mirror {
    private static final Outcome[] OUTCOMES = Outcome.values();

    private final EnvState state;
    private final StepTimings timings = new StepTimings();
    private final MirrorLayout layout;

    public Mirror(EnvSpec spec, Shard shard) {
        state = new EnvState(spec, shard);
        layout = new MirrorLayout(spec, shard.rows());
    }

    /** The memory that a shard and its mirror share. */
    public static long bytesFor(EnvSpec spec, int rows) {
        return new MirrorLayout(spec, rows).size();
    }

    /** Whether the source has begun a reset since it last published. This may be asked out of turn. */
    public static boolean isResetting(MemorySegment memory) {
        return memory.get(JAVA_BOOLEAN, MirrorLayout.RESETTING);
    }

    public EnvState state() {
        return state;
    }

    public StepTimings timings() {
        return timings;
    }

    public long stepCounter() {
        return state.stepCounter;
    }

    public void write(Actions actions, MemorySegment memory) {
        MemorySegment.copy(actions.continuous(), 0, memory, JAVA_FLOAT, layout.continuous, actions.continuous().length);
        MemorySegment.copy(actions.discrete(), 0, memory, JAVA_INT, layout.discrete, actions.discrete().length);
    }

    /** Takes over all that the source has published. */
    public void read(MemorySegment memory, byte[] notes) {
        state.stepCounter = memory.get(JAVA_LONG, MirrorLayout.STEP_COUNTER);
        timings.read(memory, MirrorLayout.TIMINGS);
        readRows(memory, notes, 0, state.rows.length);
        MemorySegment.copy(memory, JAVA_DOUBLE, layout.metrics, state.metrics(), 0, state.metrics().length);
        if (memory.get(JAVA_BOOLEAN, MirrorLayout.HAS_FINAL_OBSERVATIONS)) {
            copy(memory, layout.finalObservations, state.showFinalObservations(), 0, state.rows.length);
        } else {
            state.forgetFinalObservations();
        }
    }

    /** Takes over one row after its reset, and leaves the last step of the others to be read. */
    public void readRow(MemorySegment memory, byte[] notes, int row) {
        readRows(memory, notes, row, 1);
    }

    /** Shows a step that was dropped in every row, and the first observations of a source that replaces a lost one. */
    public void readAsDropped(MemorySegment memory, byte[] notes, String reason) {
        long[] lengths = Arrays.stream(state.rows).mapToLong(row -> row.steps).toArray();
        state.keepFinalObservations();
        state.stepCounter = memory.get(JAVA_LONG, MirrorLayout.STEP_COUNTER);
        readRows(memory, notes, 0, state.rows.length);
        Arrays.fill(state.metrics(), Double.NaN);
        for (int row = 0; row < lengths.length; row++) {
            state.rows[row].discardStep(reason);
            state.rows[row].endedLength = lengths[row];
        }
    }

    private void readRows(MemorySegment memory, byte[] notes, int first, int count) {
        for (int row = first; row < first + count; row++) copy(memory, layout.books(row), state.rows[row]);
        copy(memory, layout.observations, state.observations(), first, count);
        if (notes.length > 0) readNotes(notes, first, count);
    }

    private void readNotes(byte[] notes, int first, int count) {
        try (var in = new DataInputStream(new ByteArrayInputStream(notes))) {
            for (int row = 0; row < state.rows.length; row++) {
                String reason = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
                if (row >= first && row < first + count) state.rows[row].dropReason = reason;
                state.resetInfo.load(row, in);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("these notes were not written by a source of this shard", e);
        }
    }

    private static void copy(MemorySegment memory, long at, Row row) {
        row.steps = memory.get(JAVA_LONG, at + MirrorLayout.STEPS);
        row.endedReturn = memory.get(JAVA_DOUBLE, at + MirrorLayout.ENDED_RETURN);
        row.endedLength = memory.get(JAVA_LONG, at + MirrorLayout.ENDED_LENGTH);
        row.reward = memory.get(JAVA_FLOAT, at + MirrorLayout.REWARD);
        row.duration = memory.get(JAVA_FLOAT, at + MirrorLayout.DURATION);
        row.outcome = OUTCOMES[memory.get(JAVA_BYTE, at + MirrorLayout.OUTCOME)];
        row.terminated = memory.get(JAVA_BOOLEAN, at + MirrorLayout.TERMINATED);
        row.truncated = memory.get(JAVA_BOOLEAN, at + MirrorLayout.TRUNCATED);
        row.shortened = memory.get(JAVA_BOOLEAN, at + MirrorLayout.SHORTENED);
    }

    private static void copy(MemorySegment memory, long[] starts, Observations to, int firstRow, int rows) {
        for (int group = 0; group < starts.length; group++) {
            ElementType type = to.space().groups().get(group).type();
            int first = firstRow * to.width(group);
            int count = rows * to.width(group);
            long at = starts[group] + (long) first * type.bytes();
            switch (type) {
                case FLOAT32 -> MemorySegment.copy(memory, JAVA_FLOAT, at, to.floats(group), first, count);
                case UINT8 -> MemorySegment.copy(memory, JAVA_BYTE, at, to.bytes(group), first, count);
                case INT32 -> MemorySegment.copy(memory, JAVA_INT, at, to.ints(group), first, count);
            }
        }
    }
}
