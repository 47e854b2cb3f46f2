package dev.canter.env;

import dev.canter.common.internal.CallTracker;
import dev.canter.common.internal.CallTracker.Call;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The results of a {@link VectorEnv}'s last step or reset; rows count from 0 within the shard. The environment reuses
 * this object and its arrays: never write to them, and copy what must outlast the next call.
 *
 * <p>A row that was reset automatically has the old episode's reward and outcome, and the new one's first observation.
 */
public final class EnvState {
    final EnvSpec spec;
    final Shard shard;
    final RowState[] rows;
    final ResetInfo resetInfo;
    long stepCounter;
    boolean hasFinalObservations;

    /** Lets a worker process tell the trainer that a reset has begun, which has a timeout of its own. */
    Runnable beforeResets = () -> {};

    /** The tracker of the thread that made the latest call. */
    CallTracker tracker = CallTracker.current();

    private final int firstRow;
    private final Observations observations;
    private final Observations beforeReset;
    private final double[] metrics;

    EnvState(EnvSpec spec, Shard shard) {
        this.spec = spec;
        this.shard = shard;
        firstRow = shard.firstRow();
        observations = new Observations(spec.observations(), shard.rows());
        beforeReset = new Observations(spec.observations(), shard.rows());
        metrics = new double[Math.multiplyExact(shard.rows(), spec.metrics().size())];
        Arrays.fill(metrics, Double.NaN);
        resetInfo = new ResetInfo(shard.rows());
        rows = new RowState[shard.rows()];
        for (int row = 0; row < rows.length; row++) rows[row] = new RowState(this, row);
    }

    /** The observations from which the next actions are chosen. */
    public Observations observations() {
        return observations;
    }

    /** Every row's observation from before the automatic reset, or null if this step reset none. */
    public @Nullable Observations finalObservations() {
        return hasFinalObservations ? beforeReset : null;
    }

    public float reward(int row) {
        return rows[row].reward;
    }

    /** How long the step took; 1 unless the environment said otherwise. */
    public float duration(int row) {
        return rows[row].duration;
    }

    /** Whether the episode really ended. It may be truncated too; a dropped step is neither. */
    public boolean terminated(int row) {
        return rows[row].terminated;
    }

    public boolean truncated(int row) {
        return rows[row].truncated;
    }

    public Outcome outcome(int row) {
        return rows[row].outcome;
    }

    /** The counter that the time limit reads: the steps of the current episode, plus any staggered start. */
    public long steps(int row) {
        return rows[row].steps;
    }

    /** For a row that just ended, the undiscounted sum of the episode's rewards. */
    public double episodeReturn(int row) {
        return rows[row].endedReturn;
    }

    /** For a row that just ended, the steps that were taken, not counting a dropped one. */
    public long episodeLength(int row) {
        return rows[row].endedLength;
    }

    /** For a row that just ended, whether the time limit came early because its step count started above 0. */
    public boolean shortened(int row) {
        return rows[row].shortened;
    }

    /**
     * The episode metrics, as a flat array of rows by {@link EnvSpec#metrics()}. A row that just ended has the last
     * value that its episode reported, or NaN if it reported none.
     */
    public double[] metrics() {
        return metrics;
    }

    /** Why a step was dropped, with its global row, step and field; null for any other outcome. */
    public @Nullable String dropReason(int row) {
        return rows[row].outcome == Outcome.DROPPED ? rows[row].dropReason : null;
    }

    /** What resets gave to {@link Episode#info}: for each name a flat array of rows by values, 0 if none were given. */
    public Map<String, double[]> resetInfo() {
        return resetInfo.view();
    }

    void keepFinalObservations() {
        hasFinalObservations = true;
        beforeReset.copyRows(0, observations, 0, rows.length);
    }

    int globalRow(int row) {
        return row == EnvException.NO_ROW ? row : firstRow + row;
    }

    /** Tells the hang detection that the current call has moved on to another phase, for all rows. */
    void track(Call part) {
        tracker.moveTo(part, firstRow, rows.length);
    }

    /** Tells the hang detection that the current call now serves this row. */
    void track(int row) {
        tracker.moveTo(firstRow + row);
    }

    EnvException failure(int row, String field, String problem) {
        return new EnvException(problem, globalRow(row), stepCounter, field, null);
    }

    EnvException failure(int row, String call, Throwable thrown) {
        return EnvException.wrap(thrown, globalRow(row), stepCounter, call);
    }
}
