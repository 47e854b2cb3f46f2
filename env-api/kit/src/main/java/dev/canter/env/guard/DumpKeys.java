package dev.canter.env.guard;

/** The names of the arrays that a dump's writer and reader share. docs/simulators.md describes all arrays. */
final class DumpKeys {
    static final String STATES = "states";
    static final String MOCAP = "mocap";
    static final String CONTROLS = "controls";
    static final String STEPS = "steps";
    static final String ACTIONS = "actions";
    static final String DISCRETE_ACTIONS = "discrete_actions";
    /** Followed by the index of a dumped row. */
    static final String SAVED_STATE = "saved_state_";

    static final String SAVED_STEP = "meta_saved_step";
    static final String BAD_ROWS = "meta_nan_env_ids";
    static final String DUMPED_ROWS = "meta_dumped_env_ids";
    static final String DETECTION_STEP = "meta_detection_step";
    static final String TIMESTAMP = "meta_timestamp";
    static final String MODEL_FILE = "meta_model_file";
    static final String REASON = "meta_reason";
    static final String ENV_ID = "meta_env_id";
    static final String SETTING_KEYS = "meta_setting_keys";
    static final String SETTING_VALUES = "meta_setting_values";
    static final String SEED = "meta_seed";
    static final String DROPS_STEPS = "meta_drops_steps";
    static final String MAX_EPISODE_STEPS = "meta_max_episode_steps";
    static final String FINITE_HORIZON = "meta_is_finite_horizon";

    private DumpKeys() {}
}
