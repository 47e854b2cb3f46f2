package dev.canter.trainer.workers;

import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.RemoteEnvState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;

/**
 * The layout of the memory that a {@link Mirror} shares with its {@link MirrorSource}, and the code that copies actions
 * and state to and from it. The typed views are made once, so that a step allocates nothing.
 */
final class MirrorMemory {
    private static final Outcome[] OUTCOMES = Outcome.values();
    private static final int CACHE_LINE = 64;
    private static final int ROW_BYTES = 40;

    // Offsets in the header.
    private static final int RESETTING = 0;
    private static final int HAS_FINAL_OBSERVATIONS = 1;
    private static final int STEP_COUNTER = 8;
    private static final int TIMINGS = 16;

    private final ByteBuffer header;
    private final FloatBuffer continuous;
    private final IntBuffer discrete;
    private final ByteBuffer rowResults;
    private final DoubleBuffer metrics;
    private final Buffer[] observations;
    private final Buffer[] finalObservations;

    MirrorMemory(EnvSpec spec, int rows, ByteBuffer memory) {
        Queue<ByteBuffer> regions = new ArrayDeque<>();
        int start = 0;
        for (long size : regionSizes(spec, rows).toArray()) {
            regions.add(memory.slice(start, (int) size).order(ByteOrder.nativeOrder()));
            start += (int) size;
        }
        header = regions.remove();
        continuous = regions.remove().asFloatBuffer();
        discrete = regions.remove().asIntBuffer();
        rowResults = regions.remove();
        metrics = regions.remove().asDoubleBuffer();
        observations = groupViews(spec, regions);
        finalObservations = groupViews(spec, regions);
    }

    /** The bytes of each region, in the order of the fields. Each is rounded up to whole cache lines. */
    static LongStream regionSizes(EnvSpec spec, long rows) {
        LongStream.Builder sizes = LongStream.builder()
                .add(TIMINGS + RemoteEnvState.TIMINGS_BYTES)
                .add(rows * spec.actions().continuousWidth() * Float.BYTES)
                .add(rows * spec.actions().discreteWidth() * Integer.BYTES)
                .add(rows * ROW_BYTES)
                .add(rows * spec.metrics().size() * Double.BYTES);
        // Once for the observations, and once for the final observations.
        for (int copy = 0; copy < 2; copy++) {
            for (Group group : spec.observations().groups()) {
                sizes.add(rows * group.width() * group.type().bytes());
            }
        }
        return sizes.build().map(size -> (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    }

    private static Buffer[] groupViews(EnvSpec spec, Queue<ByteBuffer> regions) {
        List<Group> groups = spec.observations().groups();
        Buffer[] views = new Buffer[groups.size()];
        for (int group = 0; group < views.length; group++) {
            views[group] = switch (groups.get(group).type()) {
                case FLOAT32 -> regions.remove().asFloatBuffer();
                case UINT8 -> regions.remove();
                case INT32 -> regions.remove().asIntBuffer();
            };
        }
        return views;
    }

    static boolean isResetting(ByteBuffer memory) {
        return memory.get(RESETTING) != 0;
    }

    boolean isResetting() {
        return isResetting(header);
    }

    void setResetting(boolean resetting) {
        header.put(RESETTING, toByte(resetting));
    }

    void writeActions(Actions actions) {
        continuous.put(0, actions.continuous());
        discrete.put(0, actions.discrete());
    }

    void readActions(Actions actions) {
        continuous.get(0, actions.continuous());
        discrete.get(0, actions.discrete());
    }

    @SuppressWarnings("EnumOrdinal") // both processes run the same code
    void writeState(VectorEnv env) {
        EnvState state = env.state();
        header.putLong(STEP_COUNTER, env.stepCounter());
        RemoteEnvState.writeTimings(env, header.position(TIMINGS));
        for (int row = 0; row < env.rows(); row++) {
            rowResults
                    .position(row * ROW_BYTES)
                    .putLong(state.steps(row))
                    .putDouble(state.episodeReturn(row))
                    .putLong(state.episodeLength(row))
                    .put(toByte(state.shortened(row)))
                    .putFloat(state.reward(row))
                    .putFloat(state.duration(row))
                    .put((byte) state.outcome(row).ordinal())
                    .put(toByte(state.terminated(row)))
                    .put(toByte(state.truncated(row)));
        }
        metrics.put(0, state.metrics());
        write(state.observations(), observations);
        Observations last = state.finalObservations();
        header.put(HAS_FINAL_OBSERVATIONS, toByte(last != null));
        if (last != null) write(last, finalObservations);
    }

    void readState(RemoteEnvState copy) {
        int rows = copy.state.observations().rows();
        copy.readTimings(header.position(TIMINGS));
        readRows(copy, 0, rows);
        metrics.get(0, copy.state.metrics());
        copy.setHasFinalObservations(header.get(HAS_FINAL_OBSERVATIONS) != 0);
        Observations last = copy.state.finalObservations();
        if (last != null) read(finalObservations, last, 0, rows);
    }

    long stepCounter() {
        return header.getLong(STEP_COUNTER);
    }

    /** Reads the step results and observations of {@code count} rows, and leaves the rest of the state alone. */
    void readRows(RemoteEnvState copy, int first, int count) {
        for (int row = first; row < first + count; row++) {
            ByteBuffer in = rowResults.position(row * ROW_BYTES);
            copy.setEpisode(row, in.getLong(), in.getDouble(), in.getLong(), in.get() != 0);
            copy.setStep(row, in.getFloat(), in.getFloat(), OUTCOMES[in.get()], in.get() != 0, in.get() != 0);
        }
        read(observations, copy.state.observations(), first, count);
    }

    private static void write(Observations from, Buffer[] to) {
        for (int group = 0; group < to.length; group++) {
            if (to[group] instanceof FloatBuffer floats) {
                floats.put(0, from.floats(group));
            } else if (to[group] instanceof IntBuffer ints) {
                ints.put(0, from.ints(group));
            } else {
                ((ByteBuffer) to[group]).put(0, from.bytes(group));
            }
        }
    }

    private static void read(Buffer[] from, Observations to, int firstRow, int rows) {
        for (int group = 0; group < from.length; group++) {
            int start = firstRow * to.width(group);
            int length = rows * to.width(group);
            if (from[group] instanceof FloatBuffer floats) {
                floats.get(start, to.floats(group), start, length);
            } else if (from[group] instanceof IntBuffer ints) {
                ints.get(start, to.ints(group), start, length);
            } else {
                ((ByteBuffer) from[group]).get(start, to.bytes(group), start, length);
            }
        }
    }

    private static byte toByte(boolean flag) {
        return (byte) (flag ? 1 : 0);
    }
}
