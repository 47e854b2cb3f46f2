package dev.canter.env;

/** The timed parts of a step. Those of the automatic reset come last. */
enum StepPhase {
    CHECK_ACTIONS,
    APPLY_ACTIONS,
    ADVANCE,
    UPDATE_STATE,
    FINAL_OBSERVATIONS,
    RESET_BOOKKEEPING,
    RESET_CALL,
    RESET_CHECK
}
