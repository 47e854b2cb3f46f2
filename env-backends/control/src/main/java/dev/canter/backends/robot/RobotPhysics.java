package dev.canter.backends.robot;

import dev.canter.backends.arm.PlanarArm;
import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.backends.mujoco.internal.Measurement;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEngine;
import dev.canter.env.sim.SimModel;
import java.util.List;
import java.util.Optional;

/** The engine of a robot task, MuJoCo or the planar arm, with what the task needs beyond a {@link SimBackend}. */
record RobotPhysics(SimEngine engine, Mechanics mechanics) {
    static RobotPhysics of(MujocoEngine engine, String keyframe) {
        return new RobotPhysics(engine, engine.startFrom(keyframe));
    }

    static RobotPhysics of(PlanarArm arm, String keyframe) {
        return new RobotPhysics(arm, arm.mechanics(InitialState.pose(arm.model(), keyframe)));
    }

    /** The joints between the world and a body, starting at the world. */
    List<SimModel.Joint> jointsCarrying(int body) {
        return mechanics.jointsCarrying(engine.model(), body);
    }

    /**
     * Creates a backend that owns the engine, and whose model has {@code base} as its base body.
     *
     * @param anyFreeRoot whether to use the model's first free joint as the root if no free joint carries the base
     */
    SimBackend backend(int base, boolean anyFreeRoot, int rows, int workers) {
        Optional<SimModel.Joint> root = jointsCarrying(base).stream()
                .filter(joint -> joint.type() == SimModel.JointType.FREE)
                .findFirst()
                .or(() -> anyFreeRoot ? engine.model().freeRoot() : Optional.empty());
        return SimBackend.of(engine, model -> model.withBase(base, root), rows, workers);
    }

    void restoreUnsavedGains(int row) {
        if (engine instanceof MujocoEngine mujoco) mujoco.restoreUnsavedGains(row);
    }

    /** A live view of a measurement. It is empty for the planar arm, which has none. */
    Optional<RowArray> view(Measurement measurement, int rows) {
        if (!(engine instanceof MujocoEngine mujoco)) return Optional.empty();
        double[] values = mujoco.view(measurement, rows);
        return Optional.of(new RowArray(values, values.length / rows));
    }
}
