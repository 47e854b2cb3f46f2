package dev.canter.backends.mujoco.binding;

import dev.canter.common.BadInputException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;

/** Compiles MJCF, by way of an {@code mjSpec}. */
public final class Spec {
    private static final int BYTES = 1344;
    private static final int TIMESTEP = 184;
    private static final int ENABLE_FLAGS = 468;
    private static final int SLEEP = 1 << 4;
    private static final int BODY_BYTES = 568;
    private static final int BODY_SIMPLE = 500;
    private static final int ERROR_BYTES = 2000;

    private final Library library;
    private final long address;
    private final String name;

    private Spec(Library library, long address, String name) {
        this.library = library;
        this.address = address;
        this.name = name;
    }

    /** A timestep of 0 keeps the model's own. */
    public static Model compile(Library library, Path file, double timestep) {
        return compile(library, Call.PARSE_FILE, file.toString(), file.toString(), timestep);
    }

    public static Model compile(Library library, String name, String text, double timestep) {
        return compile(library, Call.PARSE_TEXT, text, name, timestep);
    }

    private static Model compile(Library library, Call parse, String source, String name, double timestep) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment error = arena.allocate(ERROR_BYTES);
            long address = library.call(parse, arena.allocateFrom(source).address(), 0, error.address(), ERROR_BYTES);
            if (address == 0) throw refused(name, error.getString(0));
            try {
                return new Spec(library, address, name).compile(timestep);
            } finally {
                library.call(Call.DELETE_SPEC, address, 0);
            }
        } catch (MujocoException e) {
            throw refused(name, String.valueOf(e.getMessage()));
        }
    }

    private Model compile(double timestep) {
        MemorySegment spec = Pointers.segment(address, BYTES);
        if (timestep > 0) spec.set(ValueLayout.JAVA_DOUBLE, TIMESTEP, timestep);
        // A sleeping body keeps results in the workspace, where the next row would find them.
        spec.set(ValueLayout.JAVA_INT, ENABLE_FLAGS, spec.get(ValueLayout.JAVA_INT, ENABLE_FLAGS) & ~SLEEP);
        Model model = build();
        if (freeCentersOfMass(model)) {
            model.close();
            model = build();
        }
        // One robot is one island, so searching for them only costs time.
        if (model.count(Count.NTREE) == 1) model.disable(Flag.ISLAND);
        return model;
    }

    /** The compiler takes a short cut for lone bodies, which holds only while their centres of mass stay put. */
    private boolean freeCentersOfMass(Model model) {
        boolean any = false;
        long element = library.call(Call.FIRST_ELEMENT, address, ObjectType.BODY.code);
        for (; element != 0; element = library.call(Call.NEXT_ELEMENT, address, element)) {
            int body = (int) library.call(Call.ELEMENT_ID, element, 0);
            if (body <= 0 || model.integer(ModelArray.BODY_SIMPLE, body) != 1) continue;
            Pointers.segment(library.call(Call.AS_BODY, element, 0), BODY_BYTES)
                    .set(ValueLayout.JAVA_BYTE, BODY_SIMPLE, (byte) 0);
            any = true;
        }
        return any;
    }

    private Model build() {
        long model = library.call(Call.COMPILE, address, 0);
        if (model == 0) throw refused(name, Pointers.text(library.call(Call.SPEC_ERROR, address, 0)));
        return new Model(library, model);
    }

    private static BadInputException refused(String name, String reason) {
        return new BadInputException("MuJoCo cannot compile " + name + ": "
                + reason.strip().replace("\n", "; ") + ". Mend the model, or point env.model at another");
    }
}
