package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;

/** A part of a run whose state goes into checkpoints. */
public interface Resumable {
    void save(Checkpoint checkpoint);

    /**
     * Takes back what it saved.
     *
     * @throws BadInputException if the saved state does not fit
     */
    void load(Checkpoint checkpoint);
}
