package dev.canter.trainer.ppo;

import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.learning.RolloutStorage;
import dev.canter.trainer.support.SavedRecurrentStates;
import java.util.Arrays;

/**
 * Carries the recurrent state of each row of the storage from step to step, from one rollout to the next, and through a
 * resume. Between rollouts, the state is in the slot after the last planned step.
 */
final class RecurrentStates implements Resumable {
    private final RolloutStorage storage;
    private final Samples samples;
    private final int rows;
    private final int steps;
    private final int[] stepsTaken;

    RecurrentStates(RolloutStorage storage, int rows, int steps) {
        this.storage = storage;
        this.rows = rows;
        this.steps = steps;
        stepsTaken = new int[rows];
        samples = storage.experience().samples();
        for (int row = 0; row < rows; row++) {
            for (int step = 0; step < steps; step++) samples.link(storage.slot(row, step), storage.slot(row, step + 1));
        }
    }

    void beginRollout(int row) {
        samples.copyState(storage.slot(row, steps), storage.slot(row, 0));
    }

    void endRollout(int row, int taken) {
        stepsTaken[row] = taken;
        if (taken < steps) samples.copyState(storage.slot(row, taken), storage.slot(row, steps));
    }

    /** The steps of a row in the last rollout. */
    int stepsTaken(int row) {
        return stepsTaken[row];
    }

    /** The steps of all rows in the last rollout. */
    long totalSteps() {
        return Arrays.stream(stepsTaken).asLongStream().sum();
    }

    /**
     * Clears the state for the next episode. The old state moves to the spare slot, where it is needed for the value of
     * the last observation if the episode was truncated.
     */
    void endEpisode(int row, int step) {
        samples.copyState(storage.slot(row, step + 1), storage.spareSlot(row));
        samples.clearState(storage.slot(row, step + 1));
    }

    @Override
    public void save(Checkpoint checkpoint) {
        SavedRecurrentStates.save(samples, rows, row -> storage.slot(row, steps), checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        SavedRecurrentStates.load(samples, rows, row -> storage.slot(row, steps), checkpoint);
    }
}
