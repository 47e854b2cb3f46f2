package dev.canter.backends.mujoco.binding;

/** The C functions that Canter calls. Each takes up to four integers or pointers, and returns one or nothing. */
public enum MjFunction {
    VERSION("mj_version"),
    SET_LOG_HANDLER("mju_setLogHandler"),
    WARNING_TEXT("mju_warningText"),
    DEFAULT_OPTION("mj_defaultOption"),
    MATRIX_TO_QUATERNION("mju_mat2Quat"),

    PARSE_FILE("mj_parseXML"),
    PARSE_TEXT("mj_parseXMLString"),
    COMPILE("mj_compile"),
    SPEC_ERROR("mjs_getError"),
    FIRST_ELEMENT("mjs_firstElement"),
    NEXT_ELEMENT("mjs_nextElement"),
    ELEMENT_ID("mjs_getId"),
    AS_BODY("mjs_asBody"),
    DELETE_SPEC("mj_deleteSpec"),

    COPY_MODEL("mj_copyModel"),
    DELETE_MODEL("mj_deleteModel"),
    NAME("mj_id2name"),
    STATE_SIZE("mj_stateSize"),
    MAKE_DATA("mj_makeData"),
    DELETE_DATA("mj_deleteData"),
    GET_STATE("mj_getState"),
    SET_STATE("mj_setState"),
    RESET_TO_KEYFRAME("mj_resetDataKeyframe"),
    CONTACT_FORCE("mj_contactForce"),

    // These take a model and its data.
    RESET_DATA("mj_resetData"),
    SET_CONSTANTS("mj_setConst"),
    STEP("mj_step"),
    FORWARD("mj_forward"),
    CHECK_POSITIONS("mj_checkPos"),
    CHECK_VELOCITIES("mj_checkVel"),
    KINEMATICS("mj_kinematics"),
    CENTERS_OF_MASS("mj_comPos"),
    BODY_VELOCITIES("mj_comVel"),
    TENDONS("mj_tendon"),
    TRANSMISSIONS("mj_transmission"),
    VELOCITIES("mj_fwdVelocity"),
    BODY_FORCES("mj_rnePostConstraint");

    final String symbol;

    MjFunction(String symbol) {
        this.symbol = symbol;
    }
}
