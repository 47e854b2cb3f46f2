package dev.canter.env.sim;

import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The physics of single rows, which is all that a new simulator has to implement. {@link SimBackend#of} adds
 * validation, threads, forces, randomisation, snapshots and saving.
 *
 * <p>A row's state is in {@link SimData}, plus whatever the engine keeps for it. Calls for different rows run
 * concurrently, each with a different {@code worker}, which can index scratch space. A result must not depend on the
 * worker, or on the rows that it handled before.
 */
public interface SimEngine extends AutoCloseable {
    String type();

    SimModel model();

    /** All but {@link Capability#COMPLETION_TOKENS} may be declared. */
    Capabilities capabilities();

    /** Called once, before any call for a row. Keep {@code data}, and allocate scratch space for each worker. */
    void start(SimData data, int workers);

    /**
     * Called after a row's positions, velocities and parameters were set. Clears all other state of the row, and writes
     * its derived views, such as sensors and tracked bodies.
     */
    void reset(int row, int worker);

    /** Advances a row under its controls and forces, and writes its views. See also {@link SimData#diverge}. */
    void step(int row, int substeps, int worker);

    /** Writes a row's derived views after its positions, velocities or mocap poses were changed. */
    void refresh(int row, int worker);

    /** The shapes to draw for a row. This must not change anything that a step depends on. */
    default List<Solid> solids(int row) {
        return List.of();
    }

    /** Writes what the engine keeps for a row beyond {@link SimData}, such as a solver's warm start. */
    default void saveRow(int row, DataOutput out) throws IOException {}

    /** Reads what {@link #saveRow} wrote. The row's {@link SimData}, parameters included, is already restored. */
    default void loadRow(int row, DataInput in) throws IOException {}

    default Map<String, Object> diagnostics() {
        return Map.of();
    }

    @Override
    default void close() {}
}
