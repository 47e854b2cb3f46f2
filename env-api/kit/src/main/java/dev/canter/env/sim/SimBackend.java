package dev.canter.env.sim;

import dev.canter.common.internal.Failures;
import dev.canter.env.BackendTimings;
import dev.canter.env.Optimization;
import dev.canter.env.scene.Solid;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Many rows of a physics simulator, stepped together. {@link #of} builds one around a {@link SimEngine}. Only one
 * thread at a time may call it.
 *
 * <p>A call that is refused changes nothing, and one that needs an undeclared {@link Capability} throws
 * {@link UnsupportedOperationException}. If the engine throws in the middle of a change, the backend refuses further
 * work until each affected row has been given a new state.
 */
public interface SimBackend extends AutoCloseable {
    /**
     * Runs {@code rows} rows of an engine on {@code workers} threads, counting the caller's. The backend owns the
     * engine, which is closed even if this method throws.
     */
    static SimBackend of(SimEngine engine, int rows, int workers) {
        return of(engine, UnaryOperator.identity(), rows, workers);
    }

    /** Also lets {@code chooseBase} give the model {@linkplain SimModel#withBase another base}. */
    static SimBackend of(SimEngine engine, UnaryOperator<SimModel> chooseBase, int rows, int workers) {
        try {
            return new EngineBackend(engine, chooseBase.apply(engine.model()), rows, workers);
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, engine);
            throw e;
        }
    }

    /**
     * Wraps a backend that is not yet materialized, and steps it on a thread of its own. Each step returns a
     * {@link Completion} at once. A {@link SubstepControl} runs on that thread. The wrapper owns the backend.
     */
    static SimBackend asynchronous(SimBackend backend) {
        return new AsyncBackend(backend);
    }

    /** A short name, such as {@code mujoco}. */
    String type();

    /** The {@link Completion#producerId} of this backend's tokens. */
    default String producerId() {
        return type();
    }

    int rows();

    SimModel model();

    Capabilities capabilities();

    /** A live, read-only array of [rows, width]. Call this before {@link #materialize}: other fields are skipped. */
    double[] view(Field field);

    /** Live poses and velocities of these bodies. Call this before {@link #materialize}. */
    TrackedBodies track(int... bodies);

    /** Starts the workers and puts every row in the rest state. Call it once, before any reset or step. */
    void materialize();

    /**
     * Advances all rows by {@code substeps} under constant controls, which are finite and [rows, actuators].
     *
     * @return a token if the backend declares {@link Capability#COMPLETION_TOKENS}, and otherwise empty
     */
    Optional<Completion> step(double[] controls, int substeps);

    /** Why a row's physics diverged, or null if it did not. A row that diverged must be reset. */
    @Nullable
    String divergence(int row);

    /** Restarts the rows of the batch at time 0, and updates their views at once. Other rows are untouched. */
    void setState(ResetBatch batch);

    /** Restarts distinct rows. {@code qpos} and {@code qvel} have values for these rows only, in the same order. */
    default void setState(int[] rows, double[] qpos, double[] qvel) {
        setState(ResetBatch.of(model(), rows(), rows, qpos, qvel));
    }

    /** Restarts the rows that are true in {@code mask}. {@code qpos} and {@code qvel} have values for all rows. */
    default void setState(boolean[] mask, double[] qpos, double[] qvel) {
        setState(ResetBatch.of(model(), rows(), mask, qpos, qvel));
    }

    /** A copy of the values that a row has now. */
    double[] parameter(PhysicsParameter parameter, int row);

    /** Sets the callback that runs before each substep, or removes it if null. */
    void setSubstepControl(@Nullable SubstepControl control);

    /** Adds a force and then a torque, six values in the world's frame, to a body for the next step only. */
    void stageWrench(int row, int body, double[] wrench);

    void clearStagedWrenches();

    /** Sets forces of [rows, nv] on the joints. They act until they are replaced, even across resets. */
    void setJointForces(double[] forces);

    /** Sets forces and torques of [rows, bodies, 6]. They act until they are replaced, even across resets. */
    void setBodyWrenches(double[] wrenches);

    /** Adds a linear and then an angular velocity, six values in the world's frame, to a row's free root at once. */
    void kick(int row, double[] change);

    /** Poses a mocap body in distinct rows, with a position and a unit quaternion for each. */
    void setMocap(int body, int[] rows, double[] poses);

    /** Copies enough of all rows' states to draw them. An exact resume needs {@link #saveRow} instead. */
    Snapshot snapshot();

    /** Puts all rows in the state of a snapshot, which must have the same layout and number of rows. */
    void restore(Snapshot snapshot);

    /** The shapes to draw for a row in its present state. */
    List<Solid> solids(int row);

    /** Writes all that a row's later steps depend on. */
    void saveRow(int row, DataOutput out) throws IOException;

    /** Reads what {@link #saveRow} wrote, for any row of any backend with the same model and views. */
    void loadRow(int row, DataInput in) throws IOException;

    /** How long the parts of a recent step took. It is always the same object, updated in place. */
    BackendTimings timings();

    /** Facts for a run's manifest: each an {@link Optimization}, or a string, number, boolean, list or map. */
    Map<String, Object> diagnostics();

    /** Closing twice is harmless. */
    @Override
    void close();
}
