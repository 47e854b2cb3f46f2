package dev.canter.env.sim;

/** What a backend may declare. An operation that it has not declared is refused. */
public enum Capability {
    STEPPING,
    SELECTED_RESET,
    STATE_VIEWS,
    TRACKED_BODIES,
    RANDOMIZATION,
    /** Staged and persistent forces. */
    FORCES,
    /** Sudden changes to the velocity of a free root. */
    KICKS,
    SUBSTEP_CONTROL,
    MOCAP,
    /** A step may return before its results are there. */
    COMPLETION_TOKENS,
    SNAPSHOTS,
    DRAWING,
    SAVED_STATE
}
