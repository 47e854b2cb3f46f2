package dev.canter.backends.mujoco.binding;

/** The bits of {@code mjtDisableBit} that Canter uses: features that a model can switch off. */
public enum DisableFlag {
    CONSTRAINT(0),
    FRICTION_LOSS(2),
    CONTACT(4),
    DAMPER(6),
    GRAVITY(7),
    FILTER_PARENT(10),
    ACTUATION(11),
    SENSOR(13),
    ISLAND(18);

    final int mask;

    DisableFlag(int bit) {
        mask = 1 << bit;
    }
}
