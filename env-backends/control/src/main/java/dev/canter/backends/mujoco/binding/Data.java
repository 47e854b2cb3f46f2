package dev.canter.backends.mujoco.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An {@code mjData}, for one thread at a time. It serves its model and that model's copies. */
@SuppressWarnings("EnumOrdinal") // indexes an array that is made from the same enum
public final class Data implements AutoCloseable {
    /**
     * The bits of {@code mjtState} that a step depends on and that have no view: activations, delay lines, the warm
     * start, switched equalities, user data and the state of plugins.
     */
    public static final int HIDDEN_STATE = 1 << 3 | 1 << 4 | 1 << 5 | 1 << 9 | 1 << 12 | 1 << 13;

    private static final int BYTES = 161_952;
    private static final int BUFFER_BYTES = 8;
    private static final int WARNINGS = 160_264;
    private static final int WARNING_KINDS = 7;
    private static final int CONTACT_COUNT = 160_560;
    private static final int TIME = 160_640;
    private static final int BUFFER = 160_664;
    private static final int CONTACTS = 161_424;
    private static final int CONTACT_BYTES = 584;
    private static final int CONTACT_FRAME = 32;
    private static final int CONTACT_GEOMS = 540;

    /** Contacts lie wherever the last step put them, and a new view of them would allocate. */
    private static final MemorySegment MEMORY = Pointers.segment(0, Long.MAX_VALUE);

    private final Library library;
    private final MemorySegment struct;
    private final MemorySegment[] arrays;
    private final MemorySegment wrench = Arena.ofAuto().allocate(ValueLayout.JAVA_DOUBLE, 6);

    public Data(Model model) {
        library = model.library;
        struct = Pointers.segment(library.call(Call.MAKE_DATA, model.address(), 0), BYTES);
        MemorySegment buffer = Pointers.segment(field(BUFFER), field(BUFFER_BYTES));
        arrays = Arrays.stream(DataArray.values())
                .map(array ->
                        Pointers.within(buffer, field(array.offset), (long) Double.BYTES * array.length(model), array))
                .toArray(MemorySegment[]::new);
    }

    /** Calls a function of a model and its data. */
    public void run(Call call, Model model) {
        library.call(call, model.address(), struct.address());
    }

    /** To the state of a keyframe, or for -1 to the model's own. */
    public void reset(Model model, int keyframe) {
        library.call(Call.RESET_TO_KEYFRAME, model.address(), struct.address(), keyframe, 0);
    }

    public double get(DataArray array, int index) {
        return arrays[array.ordinal()].getAtIndex(ValueLayout.JAVA_DOUBLE, index);
    }

    /** Copies a whole array out, and returns where it ends in {@code into}. */
    public int read(DataArray array, double[] into, int at) {
        int length = length(array);
        MemorySegment.copy(arrays[array.ordinal()], ValueLayout.JAVA_DOUBLE, 0, into, at, length);
        return at + length;
    }

    /** Copies a whole array in, and returns where it ends in {@code from}. */
    public int write(DataArray array, double[] from, int at) {
        int length = length(array);
        MemorySegment.copy(from, at, arrays[array.ordinal()], ValueLayout.JAVA_DOUBLE, 0, length);
        return at + length;
    }

    public void clear(DataArray array) {
        arrays[array.ordinal()].fill((byte) 0);
    }

    public int length(DataArray array) {
        return (int) (arrays[array.ordinal()].byteSize() / Double.BYTES);
    }

    public double time() {
        return struct.get(ValueLayout.JAVA_DOUBLE, TIME);
    }

    public void setTime(double time) {
        struct.set(ValueLayout.JAVA_DOUBLE, TIME, time);
    }

    /** Writes the {@link #HIDDEN_STATE} to native memory. */
    public void readHidden(Model model, MemorySegment into) {
        library.callDirectly(Call.GET_STATE, model.address(), struct.address(), into.address(), HIDDEN_STATE);
    }

    public void writeHidden(Model model, MemorySegment from) {
        library.callDirectly(Call.SET_STATE, model.address(), struct.address(), from.address(), HIDDEN_STATE);
    }

    /** MuJoCo's words for a warning that it has counted since the last reset, or null. */
    public @Nullable String warning() {
        for (int kind = 0; kind < WARNING_KINDS; kind++) {
            long at = WARNINGS + 2L * Integer.BYTES * kind;
            if (struct.get(ValueLayout.JAVA_INT, at + Integer.BYTES) == 0) continue;
            int detail = struct.get(ValueLayout.JAVA_INT, at);
            return Pointers.text(library.callDirectly(Call.WARNING_TEXT, kind, detail, 0, 0));
        }
        return null;
    }

    /**
     * Adds each contact to the values of its two bodies in one row of each array. An empty array is left out.
     *
     * @param forces the force in the world's frame, as [rows, bodies, 3]
     * @param loads its size, as [rows, bodies]
     */
    public void addContacts(Model model, double[] forces, double[] loads, int row) {
        int count = struct.get(ValueLayout.JAVA_INT, CONTACT_COUNT);
        int first = row * model.count(Count.NBODY);
        for (int index = 0; index < count; index++) {
            library.callDirectly(Call.CONTACT_FORCE, model.address(), struct.address(), index, wrench.address());
            long contact = field(CONTACTS) + (long) CONTACT_BYTES * index;
            for (int side = 0; side < 2; side++) {
                int geom = MEMORY.get(ValueLayout.JAVA_INT, contact + CONTACT_GEOMS + (long) Integer.BYTES * side);
                if (geom < 0) continue;
                int body = first + model.integer(ModelArray.GEOM_BODYID, geom);
                // The normal points from the first geom to the second.
                if (forces.length > 0) add(contact + CONTACT_FRAME, 2 * side - 1, forces, 3 * body);
                if (loads.length > 0) loads[body] += forceSize();
            }
        }
    }

    @Override
    public void close() {
        library.call(Call.DELETE_DATA, struct.address(), 0);
    }

    private void add(long frame, int sign, double[] forces, int at) {
        for (int i = 0; i < 9; i++) {
            double axis = MEMORY.get(ValueLayout.JAVA_DOUBLE, frame + (long) Double.BYTES * i);
            forces[at + i % 3] += sign * axis * wrench.getAtIndex(ValueLayout.JAVA_DOUBLE, i / 3);
        }
    }

    private double forceSize() {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            double part = wrench.getAtIndex(ValueLayout.JAVA_DOUBLE, i);
            sum += part * part;
        }
        return Math.sqrt(sum);
    }

    private long field(int offset) {
        return struct.get(ValueLayout.JAVA_LONG, offset);
    }
}
