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
 * Rows of a physics simulator, stepped together. {@link #of} makes one of a {@link SimEngine}. One thread at a time
 * calls it. A call that is refused changes nothing, and one that needs an undeclared {@link Capability} throws
 * {@link UnsupportedOperationException}. If the engine fails in the middle of a change, the backend refuses further
 * work until each row concerned has been given a new state.
 */
public interface SimBackend extends AutoCloseable {
    /**
     * Runs {@code rows} rows of an engine on {@code workers} threads, the caller's among them. It takes over the
     * engine, and closes it even if it refuses it.
     */
    static SimBackend of(SimEngine engine, int rows, int workers) {
        return of(engine, UnaryOperator.identity(), rows, workers);
    }

    /** The same, where {@code chooseBase} gives the engine's model {@linkplain SimModel#withBase another base}. */
    static SimBackend of(SimEngine engine, UnaryOperator<SimModel> chooseBase, int rows, int workers) {
        try {
            return new EngineBackend(engine, chooseBase.apply(engine.model()), rows, workers);
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, engine);
            throw e;
        }
    }

    /**
     * Takes over a backend that is not yet materialized, and steps it on a thread of its own: each step returns at
     * once, with a token. A substep's control runs on that thread.
     */
    static SimBackend asynchronous(SimBackend backend) {
        return new AsyncBackend(backend);
    }

    /** A short name, such as {@code mujoco}. */
    String type();

    /** What its tokens carry as {@link Completion#producerId}. */
    default String producerId() {
        return type();
    }

    int rows();

    SimModel model();

    Capabilities capabilities();

    /** A live array of [rows, width], for reading only. Ask before {@link #materialize}: the rest is not computed. */
    double[] view(Field field);

    /** Live views of these bodies. Ask before {@link #materialize}. */
    TrackedBodies track(int... bodies);

    /** Builds the workers, and puts every row at rest. It comes once, before any reset or step. */
    void materialize();

    /**
     * Holds finite controls of [rows, actuators] for so many substeps.
     *
     * @return a token if the backend declares them, and otherwise none
     */
    Optional<Completion> step(double[] controls, int substeps);

    /** Why a row's last step cannot be trusted, or null. Such a row must be reset. */
    @Nullable
    String divergence(int row);

    /** Starts the rows of the batch afresh at time 0; their views are right at once. The others are untouched. */
    void setState(ResetBatch batch);

    /** The same for distinct rows, with positions and velocities in their order. */
    default void setState(int[] rows, double[] qpos, double[] qvel) {
        setState(ResetBatch.of(model(), rows(), rows, qpos, qvel));
    }

    /** The same for the rows that are true in {@code mask}, with positions and velocities for all rows. */
    default void setState(boolean[] mask, double[] qpos, double[] qvel) {
        setState(ResetBatch.of(model(), rows(), mask, qpos, qvel));
    }

    /** A copy of the values that a row has now. */
    double[] parameter(PhysicsParameter parameter, int row);

    /** Has {@code control} called before each later substep; null ends that. */
    void setSubstepControl(@Nullable SubstepControl control);

    /** Adds a force and then a torque, six values in the world's frame, to a body for the next step only. */
    void stageWrench(int row, int body, double[] wrench);

    void clearStagedWrenches();

    /** Forces of [rows, nv] that act until they are replaced, through resets too. */
    void setJointForces(double[] forces);

    /** The same for wrenches of [rows, bodies, 6]. */
    void setBodyWrenches(double[] wrenches);

    /** Adds a linear and then an angular velocity, six values in the world's frame, to a row's free root at once. */
    void kick(int row, double[] change);

    /** Poses a mocap body in distinct rows, with a position and a unit quaternion for each. */
    void setMocap(int body, int[] rows, double[] poses);

    /** A copy of what pictures need. It is not enough for an exact resume. */
    Snapshot snapshot();

    /** Shows a snapshot of as many rows. */
    void restore(Snapshot snapshot);

    /** What a row looks like now. */
    List<Solid> solids(int row);

    /** Writes all that a row's later steps depend on. */
    void saveRow(int row, DataOutput out) throws IOException;

    /** Reads that, perhaps into another row of another backend with the same model and views. */
    void loadRow(int row, DataInput in) throws IOException;

    /** The parts of a recent step: always the same object. */
    BackendTimings timings();

    /** Facts for a run's manifest: each an {@link Optimization}, or a string, number, boolean, list or map. */
    Map<String, Object> diagnostics();

    /** Closing twice is harmless. */
    @Override
    void close();
}
