package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The trainer's copy of the state of a shard that runs in a worker process. The worker's {@link MirrorSource} writes
 * the state to shared memory, and this class reads it. Their owners must see to it that only one of the two uses the
 * memory at a time. The copy stays readable after the worker has died, and can go on with the memory of a new worker.
 *
 * <p>What has no fixed size (drop reasons and reset info) does not lie in that memory. It comes as {@code notes}, the
 * bytes that {@link MirrorSource#publish} returns.
 *
 * @hidden
 */
public final class Mirror {
    private final EnvSpec spec;
    private final EnvState state;
    private final StepTimings timings = new StepTimings();
    private @Nullable ByteBuffer lastMemory;
    private @Nullable MirrorMemory lastViews;

    public Mirror(EnvSpec spec, Shard shard) {
        this.spec = spec;
        state = new EnvState(spec, shard);
    }

    /** The size of the shared memory for a shard. It refuses a shard that needs more than a buffer can address. */
    public static long bytesFor(EnvSpec spec, int rows) {
        long bytes = MirrorMemory.regionSizes(spec, rows).sum();
        if (bytes > Integer.MAX_VALUE - 8) {
            throw new BadInputException("a worker process with " + rows + " environments needs " + (bytes >> 20)
                    + " MB of shared memory, but can have only 2 GB; raise env.workers, or use fewer environments");
        }
        return bytes;
    }

    /** Whether the source has begun a reset since it last published. This may be asked while the source is working. */
    public static boolean isResetting(ByteBuffer memory) {
        return MirrorMemory.isResetting(memory);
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

    /** Writes the actions for the next {@link MirrorSource#step}. */
    public void write(Actions actions, ByteBuffer memory) {
        viewsOf(memory).writeActions(actions);
    }

    /** Copies all that the source has published. */
    public void read(ByteBuffer memory, byte[] notes) {
        viewsOf(memory).readState(state, timings);
        readNotes(notes, 0, state.rows.length);
    }

    /** Copies one row after its reset. The other rows keep the results of their last step. */
    public void readRow(ByteBuffer memory, byte[] notes, int row) {
        viewsOf(memory).readRows(state, row, 1);
        readNotes(notes, row, 1);
    }

    /** Copies the first observations of a worker that replaces a lost one, and marks every row's step as dropped. */
    public void readAsDropped(ByteBuffer memory, byte[] notes, String reason) {
        long[] lengths = Arrays.stream(state.rows).mapToLong(row -> row.steps).toArray();
        state.keepFinalObservations();
        state.stepCounter = viewsOf(memory).stepCounter();
        viewsOf(memory).readRows(state, 0, lengths.length);
        readNotes(notes, 0, lengths.length);
        Arrays.fill(state.metrics(), Double.NaN);
        for (int row = 0; row < lengths.length; row++) {
            state.rows[row].discardStep(reason);
            state.rows[row].endedLength = lengths[row];
        }
    }

    /** Allocates only when it is given another buffer than last time. */
    @SuppressWarnings("ReferenceEquality") // equals() would compare the contents
    private MirrorMemory viewsOf(ByteBuffer memory) {
        if (lastViews == null || memory != lastMemory) {
            lastMemory = memory;
            lastViews = new MirrorMemory(spec, state.rows.length, memory);
        }
        return lastViews;
    }

    private void readNotes(byte[] notes, int first, int count) {
        if (notes.length == 0) return;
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
}
