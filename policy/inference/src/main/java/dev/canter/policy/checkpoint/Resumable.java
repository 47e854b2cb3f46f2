package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;

/** A part of a run whose state goes into checkpoints. */
public interface Resumable {
    /** Adds this part's state to a checkpoint, under names that no other part uses. */
    void save(Checkpoint checkpoint);

    /**
     * Restores the state that {@link #save} wrote.
     *
     * @throws BadInputException if the saved state does not fit
     */
    void load(Checkpoint checkpoint);
}
