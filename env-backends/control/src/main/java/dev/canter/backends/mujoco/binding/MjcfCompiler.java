package dev.canter.backends.mujoco.binding;

import dev.canter.common.BadInputException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;

/** Compiles MJCF. It parses to an {@code mjSpec} first, so that some options can be changed before the compilation. */
public final class MjcfCompiler {
    // The sizes of mjSpec and mjsBody, each followed by byte offsets in it.
    private static final int SPEC_BYTES = 1344;
    private static final int TIMESTEP = 184;
    private static final int ENABLE_FLAGS = 468;
    private static final int BODY_BYTES = 568;
    private static final int BODY_SIMPLE = 500;

    private static final int SLEEP = 1 << 4;
    private static final int ERROR_BYTES = 2000;

    private final MujocoLibrary library;
    private final long address;
    private final String name;

    private MjcfCompiler(MujocoLibrary library, long address, String name) {
        this.library = library;
        this.address = address;
        this.name = name;
    }

    /** A timestep of 0 keeps the model's own. */
    public static MjModel compile(MujocoLibrary library, Path file, double timestep) {
        return compile(library, MjFunction.PARSE_FILE, file.toString(), file.toString(), timestep);
    }

    public static MjModel compile(MujocoLibrary library, String name, String text, double timestep) {
        return compile(library, MjFunction.PARSE_TEXT, text, name, timestep);
    }

    private static MjModel compile(
            MujocoLibrary library, MjFunction parse, String source, String name, double timestep) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment error = arena.allocate(ERROR_BYTES);
            long address = library.call(parse, arena.allocateFrom(source).address(), 0, error.address(), ERROR_BYTES);
            if (address == 0) throw cannotCompile(name, error.getString(0));
            try {
                return new MjcfCompiler(library, address, name).compile(timestep);
            } finally {
                library.call(MjFunction.DELETE_SPEC, address, 0);
            }
        } catch (MujocoException e) {
            throw cannotCompile(name, String.valueOf(e.getMessage()));
        }
    }

    private MjModel compile(double timestep) {
        MemorySegment spec = Pointers.segment(address, SPEC_BYTES);
        if (timestep > 0) spec.set(ValueLayout.JAVA_DOUBLE, TIMESTEP, timestep);
        // Sleeping is disabled: a sleeping body's results stay in the mjData, and would leak into the next row.
        spec.set(ValueLayout.JAVA_INT, ENABLE_FLAGS, spec.get(ValueLayout.JAVA_INT, ENABLE_FLAGS) & ~SLEEP);
        MjModel model = build();
        if (clearSimpleFlags(model)) {
            model.close();
            model = build();
        }
        // A model with one kinematic tree has one constraint island at most, so searching for islands only costs time.
        if (model.count(MjSize.NTREE) == 1) model.disable(DisableFlag.ISLAND);
        return model;
    }

    /**
     * MuJoCo uses a faster mass matrix for "simple" bodies, which is wrong once a reset moves their centre of mass.
     * This forbids that in the spec, and returns whether any body was simple, so that the model must be compiled again.
     */
    private boolean clearSimpleFlags(MjModel model) {
        boolean any = false;
        long element = library.call(MjFunction.FIRST_ELEMENT, address, ObjectType.BODY.code);
        for (; element != 0; element = library.call(MjFunction.NEXT_ELEMENT, address, element)) {
            int body = (int) library.call(MjFunction.ELEMENT_ID, element, 0);
            if (body <= 0 || model.integer(ModelArray.BODY_SIMPLE, body) != 1) continue;
            Pointers.segment(library.call(MjFunction.AS_BODY, element, 0), BODY_BYTES)
                    .set(ValueLayout.JAVA_BYTE, BODY_SIMPLE, (byte) 0);
            any = true;
        }
        return any;
    }

    private MjModel build() {
        long model = library.call(MjFunction.COMPILE, address, 0);
        if (model == 0) throw cannotCompile(name, Pointers.text(library.call(MjFunction.SPEC_ERROR, address, 0)));
        return new MjModel(library, model);
    }

    private static BadInputException cannotCompile(String name, String reason) {
        return new BadInputException("MuJoCo cannot compile " + name + ": "
                + reason.strip().replace("\n", "; ") + ". Mend the model, or point env.model at another");
    }
}
