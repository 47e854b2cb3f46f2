package dev.canter.backends.mujoco.binding;

/**
 * The arrays of {@code mjData} that we use, all of doubles: the offset of the pointer, and the rows and their width.
 */
public enum DataArray {
    QPOS(160680, Count.NQ, 1),
    QVEL(160688, Count.NV, 1),
    CTRL(160728, Count.NU, 1),
    QFRC_APPLIED(160736, Count.NV, 1),
    XFRC_APPLIED(160744, Count.NBODY, 6),
    MOCAP_POS(160760, Count.NMOCAP, 3),
    MOCAP_QUAT(160768, Count.NMOCAP, 4),
    SENSORDATA(160800, Count.NSENSORDATA, 1),
    XPOS(160832, Count.NBODY, 3),
    XQUAT(160840, Count.NBODY, 4),
    XIPOS(160856, Count.NBODY, 3),
    GEOM_XPOS(160888, Count.NGEOM, 3),
    GEOM_XMAT(160896, Count.NGEOM, 9),
    SUBTREE_COM(160952, Count.NBODY, 3),
    CINERT(160968, Count.NBODY, 10),
    ACTUATOR_LENGTH(161088, Count.NOUT, 1),
    ACTUATOR_VELOCITY(161224, Count.NOUT, 1),
    CVEL(161232, Count.NBODY, 6),
    ACTUATOR_FORCE(161352, Count.NOUT, 1),
    QFRC_ACTUATOR(161360, Count.NV, 1),
    CFRC_EXT(161416, Count.NBODY, 6);

    final int offset;
    private final Count rows;
    private final int width;

    DataArray(int offset, Count rows, int width) {
        this.offset = offset;
        this.rows = rows;
        this.width = width;
    }

    public int length(Model model) {
        return model.count(rows) * width;
    }
}
