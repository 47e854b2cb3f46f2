package dev.canter.env.sim;

/** A feature that a {@link SimBackend} may support. An operation whose feature is not declared is refused. */
public enum Capability {
    STEPPING,
    /** Setting the state of some rows without touching the others. */
    SELECTED_RESET,
    STATE_VIEWS,
    TRACKED_BODIES,
    RANDOMIZATION,
    /** Staged and persistent forces. */
    FORCES,
    /** Sudden changes to the velocity of a free root. */
    KICKS,
    SUBSTEP_CONTROL,
    /** Bodies whose poses the task sets, and physics does not move. */
    MOCAP,
    /** A step returns a {@link Completion} before its results are ready. */
    COMPLETION_TOKENS,
    SNAPSHOTS,
    DRAWING,
    SAVED_STATE
}
