package dev.canter.backends.mujoco.binding;

/** The arrays in {@code mjModel} that Canter uses: each pointer's byte offset, the type, and the rows and columns. */
public enum ModelArray {
    QPOS0(1792, Element.DOUBLE, MjSize.NQ, 1),
    BODY_PARENTID(1808, Element.INT, MjSize.NBODY, 1),
    BODY_ROOTID(1816, Element.INT, MjSize.NBODY, 1),
    BODY_WELDID(1824, Element.INT, MjSize.NBODY, 1),
    BODY_MOCAPID(1832, Element.INT, MjSize.NBODY, 1),
    BODY_DOFNUM(1856, Element.INT, MjSize.NBODY, 1),
    BODY_SIMPLE(1896, Element.BYTE, MjSize.NBODY, 1),
    BODY_SAMEFRAME(1904, Element.BYTE, MjSize.NBODY, 1),
    BODY_POS(1912, Element.DOUBLE, MjSize.NBODY, 3),
    BODY_QUAT(1920, Element.DOUBLE, MjSize.NBODY, 4),
    BODY_IPOS(1928, Element.DOUBLE, MjSize.NBODY, 3),
    BODY_IQUAT(1936, Element.DOUBLE, MjSize.NBODY, 4),
    BODY_MASS(1944, Element.DOUBLE, MjSize.NBODY, 1),
    BODY_SUBTREEMASS(1952, Element.DOUBLE, MjSize.NBODY, 1),
    BODY_INERTIA(1960, Element.DOUBLE, MjSize.NBODY, 3),
    BODY_INVWEIGHT0(1968, Element.DOUBLE, MjSize.NBODY, 2),
    BODY_BVHADR(2024, Element.INT, MjSize.NBODY, 1),
    BODY_BVHNUM(2032, Element.INT, MjSize.NBODY, 1),
    BVH_CHILD(2048, Element.INT, MjSize.NBVH, 2),
    BVH_NODEID(2056, Element.INT, MjSize.NBVH, 1),
    BVH_AABB(2064, Element.DOUBLE, MjSize.NBVHSTATIC, 6),
    JNT_TYPE(2104, Element.INT, MjSize.NJNT, 1),
    JNT_QPOSADR(2112, Element.INT, MjSize.NJNT, 1),
    JNT_DOFADR(2120, Element.INT, MjSize.NJNT, 1),
    JNT_BODYID(2128, Element.INT, MjSize.NJNT, 1),
    JNT_LIMITED(2152, Element.BYTE, MjSize.NJNT, 1),
    JNT_ACTFRCLIMITED(2160, Element.BYTE, MjSize.NJNT, 1),
    JNT_RANGE(2224, Element.DOUBLE, MjSize.NJNT, 2),
    JNT_ACTFRCRANGE(2232, Element.DOUBLE, MjSize.NJNT, 2),
    DOF_FRICTIONLOSS(2320, Element.DOUBLE, MjSize.NV, 1),
    DOF_ARMATURE(2328, Element.DOUBLE, MjSize.NV, 1),
    DOF_DAMPING(2336, Element.DOUBLE, MjSize.NV, 1),
    DOF_INVWEIGHT0(2352, Element.DOUBLE, MjSize.NV, 1),
    DOF_M0(2360, Element.DOUBLE, MjSize.NV, 1),
    GEOM_TYPE(2416, Element.INT, MjSize.NGEOM, 1),
    GEOM_CONTYPE(2424, Element.INT, MjSize.NGEOM, 1),
    GEOM_CONAFFINITY(2432, Element.INT, MjSize.NGEOM, 1),
    GEOM_CONDIM(2440, Element.INT, MjSize.NGEOM, 1),
    GEOM_BODYID(2448, Element.INT, MjSize.NGEOM, 1),
    GEOM_DATAID(2456, Element.INT, MjSize.NGEOM, 1),
    GEOM_MATID(2464, Element.INT, MjSize.NGEOM, 1),
    GEOM_GROUP(2472, Element.INT, MjSize.NGEOM, 1),
    GEOM_PRIORITY(2480, Element.INT, MjSize.NGEOM, 1),
    GEOM_SAMEFRAME(2496, Element.BYTE, MjSize.NGEOM, 1),
    GEOM_SOLREF(2512, Element.DOUBLE, MjSize.NGEOM, 2),
    GEOM_SOLIMP(2520, Element.DOUBLE, MjSize.NGEOM, 5),
    GEOM_SIZE(2528, Element.DOUBLE, MjSize.NGEOM, 3),
    GEOM_AABB(2536, Element.DOUBLE, MjSize.NGEOM, 6),
    GEOM_RBOUND(2544, Element.DOUBLE, MjSize.NGEOM, 1),
    GEOM_POS(2552, Element.DOUBLE, MjSize.NGEOM, 3),
    GEOM_QUAT(2560, Element.DOUBLE, MjSize.NGEOM, 4),
    GEOM_FRICTION(2568, Element.DOUBLE, MjSize.NGEOM, 3),
    GEOM_RGBA(2624, Element.FLOAT, MjSize.NGEOM, 4),
    SITE_BODYID(2640, Element.INT, MjSize.NSITE, 1),
    SITE_SAMEFRAME(2664, Element.BYTE, MjSize.NSITE, 1),
    CAM_POSCOM0(2752, Element.DOUBLE, MjSize.NCAM, 3),
    CAM_POS0(2760, Element.DOUBLE, MjSize.NCAM, 3),
    CAM_MAT0(2768, Element.DOUBLE, MjSize.NCAM, 9),
    FLEX_CONTYPE(3016, Element.INT, MjSize.NFLEX, 1),
    FLEX_CONAFFINITY(3024, Element.INT, MjSize.NFLEX, 1),
    FLEXEDGE_INVWEIGHT0(3456, Element.DOUBLE, MjSize.NFLEXEDGE, 1),
    EFM0_L(3528, Element.DOUBLE, MjSize.NEFM0L, 1),
    MESH_VERTADR(3680, Element.INT, MjSize.NMESH, 1),
    MESH_VERTNUM(3688, Element.INT, MjSize.NMESH, 1),
    MESH_FACEADR(3696, Element.INT, MjSize.NMESH, 1),
    MESH_FACENUM(3704, Element.INT, MjSize.NMESH, 1),
    MESH_VERT(3792, Element.FLOAT, MjSize.NMESHVERT, 3),
    MESH_FACE(3816, Element.INT, MjSize.NMESHFACE, 3),
    HFIELD_SIZE(4128, Element.DOUBLE, MjSize.NHFIELD, 4),
    HFIELD_NROW(4136, Element.INT, MjSize.NHFIELD, 1),
    HFIELD_NCOL(4144, Element.INT, MjSize.NHFIELD, 1),
    HFIELD_ADR(4152, Element.INT, MjSize.NHFIELD, 1),
    HFIELD_DATA(4160, Element.FLOAT, MjSize.NHFIELDDATA, 1),
    TEX_HEIGHT(4192, Element.INT, MjSize.NTEX, 1),
    TEX_WIDTH(4200, Element.INT, MjSize.NTEX, 1),
    TEX_NCHANNEL(4208, Element.INT, MjSize.NTEX, 1),
    TEX_ADR(4216, Element.LONG, MjSize.NTEX, 1),
    TEX_DATA(4224, Element.BYTE, MjSize.NTEXDATA, 1),
    MAT_TEXID(4240, Element.INT, MjSize.NMAT, 10),
    MAT_RGBA(4312, Element.FLOAT, MjSize.NMAT, 4),
    PAIR_DIM(4320, Element.INT, MjSize.NPAIR, 1),
    PAIR_GEOM1(4328, Element.INT, MjSize.NPAIR, 1),
    PAIR_GEOM2(4336, Element.INT, MjSize.NPAIR, 1),
    PAIR_FRICTION(4400, Element.DOUBLE, MjSize.NPAIR, 5),
    EXCLUDE_SIGNATURE(4408, Element.INT, MjSize.NEXCLUDE, 1),
    EQ_DATA(4472, Element.DOUBLE, MjSize.NEQ, 11),
    TENDON_ADR(4480, Element.INT, MjSize.NTENDON, 1),
    TENDON_NUM(4488, Element.INT, MjSize.NTENDON, 1),
    TENDON_LENGTH0(4696, Element.DOUBLE, MjSize.NTENDON, 1),
    TENDON_INVWEIGHT0(4704, Element.DOUBLE, MjSize.NTENDON, 1),
    WRAP_TYPE(4728, Element.INT, MjSize.NWRAP, 1),
    WRAP_OBJID(4736, Element.INT, MjSize.NWRAP, 1),
    ACTUATOR_TRNTYPE(4752, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_DYNTYPE(4760, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_GAINTYPE(4768, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_BIASTYPE(4776, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_CTRLSPEC(4800, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_TRNID(4840, Element.INT, MjSize.NACTUATOR, 2),
    ACTUATOR_GAINPRM(4864, Element.DOUBLE, MjSize.NACTUATOR, 10),
    ACTUATOR_BIASPRM(4872, Element.DOUBLE, MjSize.NACTUATOR, 10),
    ACTUATOR_GROUP(4952, Element.INT, MjSize.NACTUATOR, 1),
    ACTUATOR_CTRLLIMITED(4992, Element.BYTE, MjSize.NU, 1),
    ACTUATOR_CTRLRANGE(5000, Element.DOUBLE, MjSize.NU, 2),
    ACTUATOR_GEAR(5008, Element.DOUBLE, MjSize.NOUT, 6),
    ACTUATOR_ACC0(5016, Element.DOUBLE, MjSize.NOUT, 1),
    ACTUATOR_LENGTH0(5024, Element.DOUBLE, MjSize.NOUT, 1),
    SENSOR_TYPE(5040, Element.INT, MjSize.NSENSOR, 1),
    SENSOR_DIM(5104, Element.INT, MjSize.NSENSOR, 1),
    SENSOR_ADR(5112, Element.INT, MjSize.NSENSOR, 1),
    KEY_QPOS(5320, Element.DOUBLE, MjSize.NKEY, 0);

    /** The C type of an array's elements. */
    enum Element {
        BYTE(1),
        INT(4),
        FLOAT(4),
        LONG(8),
        DOUBLE(8);

        final int bytes;

        Element(int bytes) {
            this.bytes = bytes;
        }
    }

    final int offset;
    final Element element;
    private final MjSize rows;
    private final int width;

    /** A width of 0 stands for nq. */
    ModelArray(int offset, Element element, MjSize rows, int width) {
        this.offset = offset;
        this.element = element;
        this.rows = rows;
        this.width = width;
    }

    long bytes(MjModel model) {
        return (long) element.bytes * model.count(rows) * (width == 0 ? model.count(MjSize.NQ) : width);
    }
}
