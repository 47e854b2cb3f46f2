package dev.canter.backends.mujoco.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** An {@code mjData}: the state of one simulation. It works with its model and that model's copies, on one thread. */
@SuppressWarnings("EnumOrdinal") // indexes an array that is made from the same enum
public final class MjData implements AutoCloseable {
    /**
     * The bits of {@code mjtState} for the state that a step depends on but that tasks cannot view: activations, delay
     * lines, the solver's warm start, which equalities are active, user data and the state of plugins.
     */
    public static final int HIDDEN_STATE = 1 << 3 | 1 << 4 | 1 << 5 | 1 << 9 | 1 << 12 | 1 << 13;

    private static final int STRUCT_BYTES = 161_952;
    private static final int CONTACT_BYTES = 584;
    private static final int WARNING_KINDS = 7;

    // Byte offsets in mjData, and for the last two in mjContact.
    private static final int BUFFER_BYTES = 8;
    private static final int WARNINGS = 160_264;
    private static final int CONTACT_COUNT = 160_560;
    private static final int TIME = 160_640;
    private static final int BUFFER = 160_664;
    private static final int CONTACTS = 161_424;
    private static final int CONTACT_FRAME = 32;
    private static final int CONTACT_GEOMS = 540;

    /** All of memory. The contacts move with every step, and a new segment for them would be an allocation per step. */
    private static final MemorySegment MEMORY = Pointers.segment(0, Long.MAX_VALUE);

    private final MujocoLibrary library;
    private final MemorySegment struct;
    private final MemorySegment[] arrays;
    /** Receives the result of a call: a contact's force and torque, or a quaternion. */
    private final MemorySegment result = Arena.ofAuto().allocate(ValueLayout.JAVA_DOUBLE, 6);

    public MjData(MjModel model) {
        library = model.library;
        struct = Pointers.segment(library.call(MjFunction.MAKE_DATA, model.address(), 0), STRUCT_BYTES);
        MemorySegment buffer = Pointers.segment(field(BUFFER), field(BUFFER_BYTES));
        arrays = Arrays.stream(DataArray.values())
                .map(array ->
                        Pointers.within(buffer, field(array.offset), (long) Double.BYTES * array.length(model), array))
                .toArray(MemorySegment[]::new);
    }

    /** Calls a function of a model and its data. */
    public void run(MjFunction function, MjModel model) {
        library.call(function, model.address(), struct.address());
    }

    /** Runs the stages of the position computation that lead up to {@link DataArray#ACTUATOR_LENGTH}. */
    public void computeActuatorLengths(MjModel model) {
        run(MjFunction.KINEMATICS, model);
        run(MjFunction.CENTERS_OF_MASS, model);
        run(MjFunction.TENDONS, model);
        run(MjFunction.TRANSMISSIONS, model);
    }

    /** A geom's orientation in the world, as w, x, y and z. */
    public double[] geomQuaternion(int geom) {
        long matrix = arrays[DataArray.GEOM_XMAT.ordinal()].address() + 9L * Double.BYTES * geom;
        library.callDirectly(MjFunction.MATRIX_TO_QUATERNION, result.address(), matrix, 0, 0);
        return result.asSlice(0, 4L * Double.BYTES).toArray(ValueLayout.JAVA_DOUBLE);
    }

    /** Resets to the state of a keyframe, or for -1 to the model's default state. */
    public void reset(MjModel model, int keyframe) {
        library.call(MjFunction.RESET_TO_KEYFRAME, model.address(), struct.address(), keyframe, 0);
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

    /** Copies the {@link #HIDDEN_STATE} out, to native memory. */
    public void readHidden(MjModel model, MemorySegment into) {
        library.callDirectly(MjFunction.GET_STATE, model.address(), struct.address(), into.address(), HIDDEN_STATE);
    }

    public void writeHidden(MjModel model, MemorySegment from) {
        library.callDirectly(MjFunction.SET_STATE, model.address(), struct.address(), from.address(), HIDDEN_STATE);
    }

    /** Throws a {@link MujocoException} if MuJoCo has counted a warning since the last reset. */
    public void throwIfWarned() {
        for (int kind = 0; kind < WARNING_KINDS; kind++) {
            long at = WARNINGS + 2L * Integer.BYTES * kind;
            if (struct.get(ValueLayout.JAVA_INT, at + Integer.BYTES) == 0) continue;
            int detail = struct.get(ValueLayout.JAVA_INT, at);
            throw new MujocoException(Pointers.text(library.callDirectly(MjFunction.WARNING_TEXT, kind, detail, 0, 0)));
        }
    }

    /**
     * Adds each contact's force to both of its bodies, in one row of each array. An empty array is skipped.
     *
     * @param forces the sum of the forces in the world's frame, as [rows, bodies, 3]
     * @param loads the sum of their magnitudes, as [rows, bodies]
     */
    public void addContacts(MjModel model, double[] forces, double[] loads, int row) {
        int count = struct.get(ValueLayout.JAVA_INT, CONTACT_COUNT);
        int first = row * model.count(MjSize.NBODY);
        for (int index = 0; index < count; index++) {
            library.callDirectly(MjFunction.CONTACT_FORCE, model.address(), struct.address(), index, result.address());
            long contact = field(CONTACTS) + (long) CONTACT_BYTES * index;
            for (int side = 0; side < 2; side++) {
                int geom = MEMORY.get(ValueLayout.JAVA_INT, contact + CONTACT_GEOMS + (long) Integer.BYTES * side);
                if (geom < 0) continue;
                int body = first + model.integer(ModelArray.GEOM_BODYID, geom);
                // The normal points from the first geom to the second.
                if (forces.length > 0) addWorldForce(contact + CONTACT_FRAME, 2 * side - 1, forces, 3 * body);
                if (loads.length > 0) loads[body] += forceMagnitude();
            }
        }
    }

    @Override
    public void close() {
        library.call(MjFunction.DELETE_DATA, struct.address(), 0);
    }

    /** MuJoCo gives the force in the contact's frame, whose three axes are stored at the address {@code frame}. */
    private void addWorldForce(long frame, int sign, double[] forces, int at) {
        for (int i = 0; i < 9; i++) {
            double axis = MEMORY.get(ValueLayout.JAVA_DOUBLE, frame + (long) Double.BYTES * i);
            forces[at + i % 3] += sign * axis * result.getAtIndex(ValueLayout.JAVA_DOUBLE, i / 3);
        }
    }

    private double forceMagnitude() {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            double part = result.getAtIndex(ValueLayout.JAVA_DOUBLE, i);
            sum += part * part;
        }
        return Math.sqrt(sum);
    }

    private long field(int offset) {
        return struct.get(ValueLayout.JAVA_LONG, offset);
    }
}
