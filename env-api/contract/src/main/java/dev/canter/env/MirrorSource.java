package dev.canter.env;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * Serves a {@link Mirror} in another process: takes actions from the memory they share, and puts the state there.
 *
 * @hidden
 */
public final class MirrorSource {
    private static final byte[] NO_NOTES = {};

    private final VectorEnv env;
    private final MemorySegment memory;
    private final MirrorLayout layout;
    private final Actions actions;

    public MirrorSource(VectorEnv env, MemorySegment memory) {
        this.env = env;
        this.memory = memory;
        layout = new MirrorLayout(env.spec(), env.rows());
        actions = new Actions(env.spec().actions(), env.rows());
        env.state.beforeResets = () -> memory.set(JAVA_BOOLEAN, MirrorLayout.RESETTING, true);
    }

    /** Steps the environment with the actions that the mirror has written. */
    public void step() {
        MemorySegment.copy(memory, JAVA_FLOAT, layout.continuous, actions.continuous(), 0, actions.continuous().length);
        MemorySegment.copy(memory, JAVA_INT, layout.discrete, actions.discrete(), 0, actions.discrete().length);
        env.step(actions);
    }

    /** Writes the state, and returns the notes that go with it: what has no fixed size. Most steps have none. */
    public byte[] publish() throws IOException {
        EnvState state = env.state();
        boolean afterReset = memory.get(JAVA_BOOLEAN, MirrorLayout.RESETTING);
        memory.set(JAVA_BOOLEAN, MirrorLayout.RESETTING, false);
        memory.set(JAVA_LONG, MirrorLayout.STEP_COUNTER, state.stepCounter);
        env.timings().write(memory, MirrorLayout.TIMINGS);
        boolean dropped = false;
        for (int row = 0; row < env.rows(); row++) {
            write(state.rows[row], layout.books(row));
            dropped |= state.outcome(row) == Outcome.DROPPED;
        }
        MemorySegment.copy(state.metrics(), 0, memory, JAVA_DOUBLE, layout.metrics, state.metrics().length);
        write(state.observations(), layout.observations);
        Observations last = state.finalObservations();
        memory.set(JAVA_BOOLEAN, MirrorLayout.HAS_FINAL_OBSERVATIONS, last != null);
        if (last != null) write(last, layout.finalObservations);
        return dropped || (afterReset && !state.resetInfo().isEmpty()) ? notes() : NO_NOTES;
    }

    /** The notes on the state in full, for a mirror that has not followed every reset. */
    public byte[] notes() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        for (int row = 0; row < env.rows(); row++) {
            byte[] reason =
                    Objects.requireNonNullElse(env.state.dropReason(row), "").getBytes(StandardCharsets.UTF_8);
            out.writeInt(reason.length);
            out.write(reason);
            env.state.resetInfo.save(row, out);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("EnumOrdinal") // both processes run the same code
    private void write(Row row, long at) {
        memory.set(JAVA_LONG, at + MirrorLayout.STEPS, row.steps);
        memory.set(JAVA_DOUBLE, at + MirrorLayout.ENDED_RETURN, row.endedReturn);
        memory.set(JAVA_LONG, at + MirrorLayout.ENDED_LENGTH, row.endedLength);
        memory.set(JAVA_FLOAT, at + MirrorLayout.REWARD, row.reward);
        memory.set(JAVA_FLOAT, at + MirrorLayout.DURATION, row.duration);
        memory.set(JAVA_BYTE, at + MirrorLayout.OUTCOME, (byte) row.outcome.ordinal());
        memory.set(JAVA_BOOLEAN, at + MirrorLayout.TERMINATED, row.terminated);
        memory.set(JAVA_BOOLEAN, at + MirrorLayout.TRUNCATED, row.truncated);
        memory.set(JAVA_BOOLEAN, at + MirrorLayout.SHORTENED, row.shortened);
    }

    private void write(Observations from, long[] starts) {
        for (int group = 0; group < starts.length; group++) {
            int count = from.rows() * from.width(group);
            switch (from.space().groups().get(group).type()) {
                case FLOAT32 -> MemorySegment.copy(from.floats(group), 0, memory, JAVA_FLOAT, starts[group], count);
                case UINT8 -> MemorySegment.copy(from.bytes(group), 0, memory, JAVA_BYTE, starts[group], count);
                case INT32 -> MemorySegment.copy(from.ints(group), 0, memory, JAVA_INT, starts[group], count);
            }
        }
    }
}
