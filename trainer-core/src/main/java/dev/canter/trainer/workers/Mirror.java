package dev.canter.trainer.workers;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.RemoteEnvState;
import dev.canter.env.Shard;
import dev.canter.env.StepTimings;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trainer's copy of the state of a shard that runs in a worker process. The worker's {@link MirrorSource} writes
 * the state to shared memory, and this class reads it. Their owners must see to it that only one of the two uses the
 * memory at a time. The copy stays readable after the worker has died, and can go on with the memory of a new worker.
 *
 * <p>What has no fixed size (drop reasons and reset info) does not lie in that memory. It comes as {@code notes}, the
 * bytes that {@link MirrorSource#publish} returns.
 */
final class Mirror {
    private final EnvSpec spec;
    private final int rows;
    private final RemoteEnvState copy;
    private long stepCounter;
    private @Nullable ByteBuffer lastMemory;
    private @Nullable MirrorMemory lastViews;

    Mirror(EnvSpec spec, Shard shard) {
        this.spec = spec;
        rows = shard.rows();
        copy = new RemoteEnvState(spec, shard);
    }

    /** The size of the shared memory for a shard. It refuses a shard that needs more than a buffer can address. */
    static long bytesFor(EnvSpec spec, int rows) {
        long bytes = MirrorMemory.regionSizes(spec, rows).sum();
        if (bytes > Integer.MAX_VALUE - 8) {
            throw new BadInputException("a worker process with " + rows + " environments needs " + (bytes >> 20)
                    + " MB of shared memory, but can have only 2 GB; raise env.workers, or use fewer environments");
        }
        return bytes;
    }

    /** Whether the source has begun a reset since it last published. This may be asked while the source is working. */
    static boolean isResetting(ByteBuffer memory) {
        return MirrorMemory.isResetting(memory);
    }

    EnvState state() {
        return copy.state;
    }

    StepTimings timings() {
        return copy.timings;
    }

    long stepCounter() {
        return stepCounter;
    }

    /** Writes the actions for the next {@link MirrorSource#step}. */
    void write(Actions actions, ByteBuffer memory) {
        viewsOf(memory).writeActions(actions);
    }

    /** Copies all that the source has published. */
    void read(ByteBuffer memory, byte[] notes) {
        stepCounter = viewsOf(memory).stepCounter();
        viewsOf(memory).readState(copy);
        readNotes(notes, 0, rows);
    }

    /** Copies one row after its reset. The other rows keep the results of their last step. */
    void readRow(ByteBuffer memory, byte[] notes, int row) {
        viewsOf(memory).readRows(copy, row, 1);
        readNotes(notes, row, 1);
    }

    /** Copies the first observations of a worker that replaces a lost one, and marks every row's step as dropped. */
    void readAsDropped(ByteBuffer memory, byte[] notes, String reason) {
        EnvState state = copy.state;
        long[] lengths = IntStream.range(0, rows).mapToLong(state::steps).toArray();
        copy.setHasFinalObservations(true);
        Objects.requireNonNull(state.finalObservations()).copyRows(0, state.observations(), 0, rows);
        stepCounter = viewsOf(memory).stepCounter();
        viewsOf(memory).readRows(copy, 0, rows);
        readNotes(notes, 0, rows);
        Arrays.fill(state.metrics(), Double.NaN);
        for (int row = 0; row < rows; row++) {
            copy.setStep(row, 0, 1, Outcome.DROPPED, false, false);
            copy.setEpisode(row, state.steps(row), state.episodeReturn(row), lengths[row], false);
            copy.setDropReason(row, reason);
        }
    }

    /** Allocates only when it is given another buffer than last time. */
    @SuppressWarnings("ReferenceEquality") // equals() would compare the contents
    private MirrorMemory viewsOf(ByteBuffer memory) {
        if (lastViews == null || memory != lastMemory) {
            lastMemory = memory;
            lastViews = new MirrorMemory(spec, rows, memory);
        }
        return lastViews;
    }

    private void readNotes(byte[] notes, int first, int count) {
        if (notes.length == 0) return;
        try (var in = new DataInputStream(new ByteArrayInputStream(notes))) {
            for (int row = 0; row < rows; row++) {
                String reason = new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
                if (row >= first && row < first + count) copy.setDropReason(row, reason);
                for (int left = in.readInt(); left > 0; left--) {
                    String name = in.readUTF();
                    double[] values = new double[in.readInt()];
                    for (int i = 0; i < values.length; i++) values[i] = in.readDouble();
                    copy.setResetInfo(row, name, values);
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("these notes were not written by a source of this shard", e);
        }
    }
}
