package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** An {@code mjModel}: a compiled model. Any number of threads may simulate with it while none changes it. */
@SuppressWarnings("EnumOrdinal") // indexes an array that is made from the same enum
public final class MjModel implements AutoCloseable {
    private static final int STRUCT_BYTES = 5688;
    private static final int LAST_GROUP = 30;

    // Byte offsets in mjModel.
    private static final int BUFFER_BYTES = 776;
    private static final int TIMESTEP = 792;
    private static final int GRAVITY = 848;
    private static final int DISABLE_FLAGS = 1072;
    private static final int DISABLED_GROUPS = 1080;
    private static final int STATISTICS = 1728;
    private static final int BUFFER = 1784;

    final MujocoLibrary library;
    private final MemorySegment struct;
    private final MemorySegment gravity;
    private final MemorySegment[] arrays;

    MjModel(MujocoLibrary library, long address) {
        this.library = library;
        struct = Pointers.segment(address, STRUCT_BYTES);
        checkSizes();
        gravity = struct.asSlice(GRAVITY, 3 * Double.BYTES);
        MemorySegment buffer = Pointers.segment(field(BUFFER), field(BUFFER_BYTES));
        arrays = Arrays.stream(ModelArray.values())
                .map(array -> Pointers.within(buffer, field(array.offset), array.bytes(this), array))
                .toArray(MemorySegment[]::new);
    }

    public MjModel copy() {
        return new MjModel(library, library.call(MjFunction.COPY_MODEL, 0, address()));
    }

    public int count(MjSize count) {
        return Math.toIntExact(field(count.offset));
    }

    public double timestep() {
        return struct.get(ValueLayout.JAVA_DOUBLE, TIMESTEP);
    }

    public MemorySegment gravity() {
        return gravity;
    }

    /** The {@code mjStatistic}, which holds the mean mass and inertia by which the solver scales its tolerance. */
    public MemorySegment statistics() {
        return struct.asSlice(STATISTICS, BUFFER - STATISTICS);
    }

    public MemorySegment array(ModelArray array) {
        return arrays[array.ordinal()];
    }

    /** Reads an element of an array of any type. */
    public double number(ModelArray array, int index) {
        MemorySegment values = array(array);
        return switch (array.element) {
            case BYTE -> Byte.toUnsignedInt(values.get(ValueLayout.JAVA_BYTE, index));
            case INT -> values.getAtIndex(ValueLayout.JAVA_INT, index);
            case FLOAT -> values.getAtIndex(ValueLayout.JAVA_FLOAT, index);
            case LONG -> (double) values.getAtIndex(ValueLayout.JAVA_LONG, index);
            case DOUBLE -> values.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
        };
    }

    public int integer(ModelArray array, int index) {
        return (int) number(array, index);
    }

    /** Writes an element of an array of doubles. */
    public void set(ModelArray array, int index, double value) {
        array(array).setAtIndex(ValueLayout.JAVA_DOUBLE, index, value);
    }

    /** The name of an object, which is empty if it has none. */
    public String name(ObjectType type, int index) {
        return Pointers.text(library.callDirectly(MjFunction.NAME, address(), type.code, index, 0));
    }

    public boolean isDisabled(DisableFlag feature) {
        return (struct.get(ValueLayout.JAVA_INT, DISABLE_FLAGS) & feature.mask) != 0;
    }

    /** Whether the model switches off this actuator's group, or all actuation. */
    public boolean isActuatorDisabled(int actuator) {
        int group = integer(ModelArray.ACTUATOR_GROUP, actuator);
        int disabled = struct.get(ValueLayout.JAVA_INT, DISABLED_GROUPS);
        return isDisabled(DisableFlag.ACTUATION) || (group >= 0 && group <= LAST_GROUP && (disabled >> group & 1) != 0);
    }

    /** The number of doubles in these parts of the state, which are bits of {@code mjtState}. */
    public int stateSize(int parts) {
        return (int) library.call(MjFunction.STATE_SIZE, address(), parts);
    }

    @Override
    public void close() {
        library.call(MjFunction.DELETE_MODEL, address(), 0);
    }

    void disable(DisableFlag feature) {
        struct.set(ValueLayout.JAVA_INT, DISABLE_FLAGS, struct.get(ValueLayout.JAVA_INT, DISABLE_FLAGS) | feature.mask);
    }

    long address() {
        return struct.address();
    }

    private long field(int offset) {
        return struct.get(ValueLayout.JAVA_LONG, offset);
    }

    /**
     * Checks the struct's layout before any pointer is followed: sizes read from it must match the library's answers.
     */
    private void checkSizes() {
        if (stateSize(1 << 1) != field(MjSize.NQ.offset)
                || stateSize(1 << 2) != field(MjSize.NV.offset)
                || stateSize(1 << 6) != field(MjSize.NU.offset)
                || stateSize(1 << 8) != 6 * field(MjSize.NBODY.offset)
                || stateSize(1 << 10) != 3 * field(MjSize.NMOCAP.offset)) {
            throw MujocoLibrary.wrongLayout("mjModel");
        }
    }
}
