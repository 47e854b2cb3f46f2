package dev.canter.backends.mujoco.binding;

/** The sizes in {@code mjModel} that Canter reads. Each is a 64-bit integer at the given byte offset. */
public enum MjSize {
    NQ(0),
    NV(8),
    NU(16),
    NACTUATOR(24),
    NOUT(32),
    NBODY(48),
    NBVH(56),
    NBVHSTATIC(64),
    NJNT(88),
    NTREE(96),
    NGEOM(136),
    NSITE(144),
    NCAM(152),
    NFLEX(168),
    NFLEXEDGE(192),
    NEFM0L(240),
    NMESH(296),
    NMESHVERT(304),
    NMESHFACE(328),
    NHFIELD(416),
    NHFIELDDATA(424),
    NTEX(432),
    NTEXDATA(440),
    NMAT(448),
    NPAIR(456),
    NEXCLUDE(464),
    NEQ(472),
    NTENDON(480),
    NWRAP(496),
    NSENSOR(504),
    NKEY(560),
    NMOCAP(568),
    NSENSORDATA(744);

    final int offset;

    MjSize(int offset) {
        this.offset = offset;
    }
}
