package dev.canter.env;

import dev.canter.env.space.Observations;
import org.jspecify.annotations.Nullable;

/** Judges what a step produced before anything counts it, and applies the {@link ErrorPolicy}. */
final class StepCheck {
    private final EnvState state;
    private final ObservationCheck observations;
    private final Observations blank;
    /** What the watcher said of this step, once it has been asked. */
    private @Nullable String note;

    StepCheck(EnvState state, ObservationCheck observations) {
        this.state = state;
        this.observations = observations;
        blank = new Observations(state.spec.observations(), 1);
    }

    void run(long limit, StepWatcher watcher) {
        if (note != null) note = null;
        Row[] rows = state.rows;
        boolean finite = observations.allFinite();
        for (int index = 0; index < rows.length; index++) {
            Row row = rows[index];
            if (!finite || row.flaw != null || !Float.isFinite(row.reward)) examine(index, row, watcher);
        }
        if (!observations.hasIdsOrMask()) return;
        for (int index = 0; index < rows.length; index++) {
            Row row = rows[index];
            if (row.outcome != Outcome.DROPPED) observations.requireIdsAndMask(index, !row.isEnding(limit));
        }
    }

    private void examine(int index, Row row, StepWatcher watcher) {
        RowFault flaw = row.flaw;
        if (flaw == null) flaw = observations.findNonFinite(index);
        if (flaw == null && !Float.isFinite(row.reward)) flaw = new RowFault("reward", "the reward is " + row.reward);
        if (flaw == null) return;
        if (state.shard.options().onError() == ErrorPolicy.STOP) {
            throw state.failure(
                    index, flaw.field(), flaw.problem() + "; env.on_error=reset would drop such steps and carry on");
        }
        if (note == null) note = watcher.onFlaw(state);
        row.discardStep(
                EnvException.describe(flaw.problem() + note, state.globalRow(index), state.stepCounter, flaw.field()));
        state.observations().copyRows(index, blank, 0, 1);
    }
}
