package dev.canter.gpu.acting;

/** What one call of an actor asks for, as bits of an {@code int}. */
final class ActingMode {
    static final int ACTION = 1;
    static final int VALUE = 2;

    /** The action is drawn, and not the likeliest one. */
    static final int RANDOM = 4;

    /** The whole distribution comes back with the action. */
    static final int DISTRIBUTION = 8;

    /** The records stay on the device, in its {@link GpuRollout}. */
    static final int KEEP = 16;

    private ActingMode() {}

    static boolean has(int mode, int bit) {
        return (mode & bit) != 0;
    }
}
