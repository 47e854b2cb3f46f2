package dev.canter.env;

import dev.canter.env.space.EnvSpec;
import java.nio.ByteBuffer;

/**
 * An {@link EnvState} that the trainer fills in from a worker process. The static methods are for that process.
 *
 * @hidden
 */
public final class RemoteEnvState {
    /** The most that {@link #writeTimings} writes. */
    public static final int TIMINGS_BYTES = StepTimings.BYTES;

    public final EnvState state;
    public final StepTimings timings = new StepTimings();

    public RemoteEnvState(EnvSpec spec, Shard shard) {
        state = new EnvState(spec, shard);
    }

    /** Runs {@code listener} whenever {@code env} is about to reset rows, also within a step. */
    public static void beforeResets(VectorEnv env, Runnable listener) {
        env.state.beforeResets = listener;
    }

    public static void writeTimings(VectorEnv env, ByteBuffer out) {
        env.timings().write(out);
    }

    public void readTimings(ByteBuffer in) {
        timings.read(in);
    }

    public void setStep(int row, float reward, float duration, Outcome outcome, boolean terminated, boolean truncated) {
        state.rows[row].reward = reward;
        state.rows[row].duration = duration;
        state.rows[row].outcome = outcome;
        state.rows[row].terminated = terminated;
        state.rows[row].truncated = truncated;
    }

    public void setEpisode(int row, long steps, double episodeReturn, long episodeLength, boolean shortened) {
        state.rows[row].steps = steps;
        state.rows[row].endedReturn = episodeReturn;
        state.rows[row].endedLength = episodeLength;
        state.rows[row].shortened = shortened;
    }

    public void setDropReason(int row, String reason) {
        state.rows[row].dropReason = reason;
    }

    public void setResetInfo(int row, String name, double[] values) {
        state.resetInfo.put(name, row, values);
    }

    /** Sets whether {@link EnvState#finalObservations()} returns its batch, which the caller then fills, or null. */
    public void setHasFinalObservations(boolean present) {
        state.hasFinalObservations = present;
    }
}
