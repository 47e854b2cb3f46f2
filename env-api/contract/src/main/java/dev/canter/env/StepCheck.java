package dev.canter.env;

import dev.canter.env.space.Observations;
import org.jspecify.annotations.Nullable;

/** Checks the results of a step before they are counted, and applies the {@link ErrorPolicy} to rows with a fault. */
final class StepCheck {
    private final EnvState state;
    private final ObservationCheck observations;
    private final Observations zeros;
    /** What the watcher adds to this step's drop reasons. It is asked at the first fault, and null until then. */
    private @Nullable String watcherNote;

    StepCheck(EnvState state, ObservationCheck observations) {
        this.state = state;
        this.observations = observations;
        zeros = new Observations(state.spec.observations(), 1);
    }

    void run(long limit, StepWatcher watcher) {
        if (watcherNote != null) watcherNote = null;
        RowState[] rows = state.rows;
        boolean finite = observations.allFinite();
        for (int index = 0; index < rows.length; index++) {
            RowState row = rows[index];
            if (!finite || row.fault != null || !Float.isFinite(row.reward)) checkRow(index, row, watcher);
        }
        if (!observations.hasIdsOrMask()) return;
        for (int index = 0; index < rows.length; index++) {
            RowState row = rows[index];
            if (row.outcome != Outcome.DROPPED) observations.requireIdsAndMask(index, !row.isEnding(limit));
        }
    }

    private void checkRow(int index, RowState row, StepWatcher watcher) {
        RowFault fault = row.fault;
        if (fault == null) fault = observations.findNonFinite(index);
        if (fault == null && !Float.isFinite(row.reward)) fault = new RowFault("reward", "the reward is " + row.reward);
        if (fault == null) return;
        if (state.shard.options().onError() == ErrorPolicy.STOP) {
            throw state.failure(
                    index, fault.field(), fault.problem() + "; env.on_error=reset would drop such steps and carry on");
        }
        if (watcherNote == null) watcherNote = watcher.onFlaw(state);
        row.discardStep(EnvException.describe(
                fault.problem() + watcherNote, state.globalRow(index), state.stepCounter, fault.field()));
        state.observations().copyRows(index, zeros, 0, 1);
    }
}
