package dev.canter.backends.mujoco.binding;

/** The arrays of doubles in {@code mjData} that Canter uses: each pointer's byte offset, and the rows and columns. */
public enum DataArray {
    QPOS(160680, MjSize.NQ, 1),
    QVEL(160688, MjSize.NV, 1),
    CTRL(160728, MjSize.NU, 1),
    QFRC_APPLIED(160736, MjSize.NV, 1),
    XFRC_APPLIED(160744, MjSize.NBODY, 6),
    MOCAP_POS(160760, MjSize.NMOCAP, 3),
    MOCAP_QUAT(160768, MjSize.NMOCAP, 4),
    SENSORDATA(160800, MjSize.NSENSORDATA, 1),
    XPOS(160832, MjSize.NBODY, 3),
    XQUAT(160840, MjSize.NBODY, 4),
    XIPOS(160856, MjSize.NBODY, 3),
    GEOM_XPOS(160888, MjSize.NGEOM, 3),
    GEOM_XMAT(160896, MjSize.NGEOM, 9),
    SUBTREE_COM(160952, MjSize.NBODY, 3),
    CINERT(160968, MjSize.NBODY, 10),
    ACTUATOR_LENGTH(161088, MjSize.NOUT, 1),
    ACTUATOR_VELOCITY(161224, MjSize.NOUT, 1),
    CVEL(161232, MjSize.NBODY, 6),
    ACTUATOR_FORCE(161352, MjSize.NOUT, 1),
    QFRC_ACTUATOR(161360, MjSize.NV, 1),
    CFRC_EXT(161416, MjSize.NBODY, 6);

    final int offset;
    private final MjSize rows;
    private final int width;

    DataArray(int offset, MjSize rows, int width) {
        this.offset = offset;
        this.rows = rows;
        this.width = width;
    }

    public int length(MjModel model) {
        return model.count(rows) * width;
    }
}
