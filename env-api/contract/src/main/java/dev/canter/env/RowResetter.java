package dev.canter.env;

import dev.canter.common.internal.CallTracker.Call;
import java.util.Arrays;

/** Resets rows: first a {@code select} method chooses them, then {@link #run} resets them in one simulator call. */
final class RowResetter {
    /** Under {@link ErrorPolicy#RESET}, how often a row is reset while its first observation is not finite. */
    private static final int MAX_ATTEMPTS = 10;

    private final VectorEnv env;
    private final EnvState state;
    private final ObservationCheck observations;
    private final StepTimings timings;
    private final int[] selected;
    private final boolean[] seen;
    private int count;

    RowResetter(VectorEnv env, EnvState state, ObservationCheck observations, StepTimings timings) {
        this.env = env;
        this.state = state;
        this.observations = observations;
        this.timings = timings;
        selected = new int[state.rows.length];
        seen = new boolean[state.rows.length];
    }

    void selectAll() {
        for (count = 0; count < selected.length; count++) selected[count] = count;
    }

    /** Selects the rows whose episode is over, in ascending order. */
    void selectEnded() {
        count = 0;
        for (int row = 0; row < selected.length; row++) {
            if (state.rows[row].awaitsReset) selected[count++] = row;
        }
    }

    void selectOne(int row) {
        selected[0] = requireRow(row);
        count = 1;
    }

    void select(int[] rows) {
        Arrays.fill(seen, false);
        count = 0;
        for (int row : rows) {
            if (seen[requireRow(row)]) throw new IllegalArgumentException("row " + row + " is listed twice for reset");
            seen[row] = true;
            selected[count++] = row;
        }
    }

    int requireRow(int row) {
        if (row < 0 || row >= selected.length) {
            throw new IndexOutOfBoundsException(
                    "row " + row + " cannot be reset, as this shard has rows 0 to " + (selected.length - 1));
        }
        return row;
    }

    void requireNoneEnded() {
        selectEnded();
        if (count > 0) {
            throw new IllegalStateException("rows " + Arrays.toString(Arrays.copyOf(selected, count))
                    + " ended while automatic reset was off; reset them before the next step");
        }
    }

    /** Clears the last step's results in the selected rows. An automatic reset skips this, so they can be read. */
    void clearSteps() {
        for (int i = 0; i < count; i++) state.rows[selected[i]].clearStep();
    }

    void run(long episode) {
        state.beforeResets.run();
        for (int i = 0; i < count; i++) {
            RowState row = state.rows[selected[i]];
            row.beginEpisode();
            row.episode.begin(episode);
        }
        timings.lap(StepPhase.RESET_BOOKKEEPING);
        for (int attempt = 1; count > 0; attempt++) {
            state.track(Call.RESET);
            try {
                env.resetRows(selected, count, state.observations());
                env.tap().reset(selected, count, state.observations());
            } catch (Throwable e) {
                throw state.failure(count == 1 ? selected[0] : EnvException.NO_ROW, "resetRows()", e);
            }
            timings.lap(StepPhase.RESET_CALL);
            int retries = 0;
            for (int i = 0; i < count; i++) {
                if (!hasValidStart(selected[i], attempt)) selected[retries++] = selected[i];
            }
            count = retries;
            timings.lap(StepPhase.RESET_CHECK);
        }
    }

    private boolean hasValidStart(int row, int attempt) {
        RowFault fault = observations.findNonFinite(row);
        if (fault == null) {
            observations.requireIdsAndMask(row, true);
            return true;
        }
        if (state.shard.options().onError() == ErrorPolicy.RESET && attempt < MAX_ATTEMPTS) return false;
        String when = attempt == 1 ? " after a reset" : " after each of " + attempt + " resets in a row";
        throw state.failure(row, fault.field(), fault.problem() + when);
    }
}
