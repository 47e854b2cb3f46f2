package dev.canter.env.sim;

import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The physics of single rows: all that a new backend has to supply. {@link SimBackend#of} adds validation, threads,
 * forces, randomisation, snapshots and saving around it.
 *
 * <p>A row's state is in {@link SimData}, and whatever more the engine keeps for it. Calls for different rows come at
 * once, each with a {@code worker} that no other holds. A result must not depend on the worker, or on what it did
 * before.
 */
public interface SimEngine extends AutoCloseable {
    String type();

    SimModel model();

    /** All but {@link Capability#COMPLETION_TOKENS} may be declared. */
    Capabilities capabilities();

    /** Comes once, before the calls for rows. */
    void start(SimData data, int workers);

    /**
     * Takes up a row's new positions, velocities and parameters, forgets all else about it, and writes its other views.
     */
    void reset(int row, int worker);

    /**
     * Moves a row on under its controls and forces, and writes its views. It reports trouble to
     * {@link SimData#diverge}.
     */
    void step(int row, int substeps, int worker);

    /** Writes a row's other views after its positions, velocities or mocap poses were changed. */
    void refresh(int row, int worker);

    /** What a row looks like. It changes nothing that a step depends on. */
    default List<Solid> solids(int row) {
        return List.of();
    }

    /** Writes what the engine keeps for a row beyond {@link SimData}, such as a solver's warm start. */
    default void saveRow(int row, DataOutput out) throws IOException {}

    /** Reads that. The row's {@link SimData}, its parameters included, is already restored. */
    default void loadRow(int row, DataInput in) throws IOException {}

    default Map<String, Object> diagnostics() {
        return Map.of();
    }

    @Override
    default void close() {}
}
