package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** An {@code mjModel}. Any number of threads may simulate one that nobody changes. */
@SuppressWarnings("EnumOrdinal") // indexes an array that is made from the same enum
public final class Model implements AutoCloseable {
    private static final int BYTES = 5688;
    private static final int BUFFER_BYTES = 776;
    private static final int TIMESTEP = 792;
    private static final int GRAVITY = 848;
    private static final int DISABLE_FLAGS = 1072;
    private static final int DISABLED_GROUPS = 1080;
    private static final int LAST_GROUP = 30;
    private static final int STATISTICS = 1728;
    private static final int BUFFER = 1784;

    final Library library;
    private final MemorySegment struct;
    private final MemorySegment gravity;
    private final MemorySegment[] arrays;

    Model(Library library, long address) {
        this.library = library;
        struct = Pointers.segment(address, BYTES);
        checkSizes();
        gravity = struct.asSlice(GRAVITY, 3 * Double.BYTES);
        MemorySegment buffer = Pointers.segment(field(BUFFER), field(BUFFER_BYTES));
        arrays = Arrays.stream(ModelArray.values())
                .map(array -> Pointers.within(buffer, field(array.offset), array.bytes(this), array))
                .toArray(MemorySegment[]::new);
    }

    public Model copy() {
        return new Model(library, library.call(Call.COPY_MODEL, 0, address()));
    }

    public int count(Count count) {
        return Math.toIntExact(field(count.offset));
    }

    public double timestep() {
        return struct.get(ValueLayout.JAVA_DOUBLE, TIMESTEP);
    }

    public MemorySegment gravity() {
        return gravity;
    }

    /** Means of mass and inertia, by which the solver scales its tolerance. */
    public MemorySegment statistics() {
        return struct.asSlice(STATISTICS, BUFFER - STATISTICS);
    }

    public MemorySegment array(ModelArray array) {
        return arrays[array.ordinal()];
    }

    /** An element of any type. */
    public double number(ModelArray array, int index) {
        MemorySegment values = array(array);
        return switch (array.element()) {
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

    /** The empty name if it has none. */
    public String name(ObjectType type, int index) {
        return Pointers.text(library.callDirectly(Call.NAME, address(), type.code, index, 0));
    }

    public boolean isDisabled(Flag feature) {
        return (struct.get(ValueLayout.JAVA_INT, DISABLE_FLAGS) & feature.mask) != 0;
    }

    /** Whether the model switches off this actuator's group, or all actuation. */
    public boolean isActuatorDisabled(int actuator) {
        int group = integer(ModelArray.ACTUATOR_GROUP, actuator);
        int disabled = struct.get(ValueLayout.JAVA_INT, DISABLED_GROUPS);
        return isDisabled(Flag.ACTUATION) || (group >= 0 && group <= LAST_GROUP && (disabled >> group & 1) != 0);
    }

    /** The doubles in these parts of the state, which are bits of {@code mjtState}. */
    public int stateSize(int parts) {
        return (int) library.call(Call.STATE_SIZE, address(), parts);
    }

    @Override
    public void close() {
        library.call(Call.DELETE_MODEL, address(), 0);
    }

    void disable(Flag feature) {
        struct.set(ValueLayout.JAVA_INT, DISABLE_FLAGS, struct.get(ValueLayout.JAVA_INT, DISABLE_FLAGS) | feature.mask);
    }

    long address() {
        return struct.address();
    }

    private long field(int offset) {
        return struct.get(ValueLayout.JAVA_LONG, offset);
    }

    /** Compares what we read with what the library says, before any pointer is followed. */
    private void checkSizes() {
        if (stateSize(1 << 1) != field(Count.NQ.offset)
                || stateSize(1 << 2) != field(Count.NV.offset)
                || stateSize(1 << 6) != field(Count.NU.offset)
                || stateSize(1 << 8) != 6 * field(Count.NBODY.offset)
                || stateSize(1 << 10) != 3 * field(Count.NMOCAP.offset)) {
            throw Library.otherLayout("mjModel");
        }
    }
}
