package dev.canter.backends.robot;

import dev.canter.backends.arm.PlanarArm;
import dev.canter.backends.mujoco.Measurement;
import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEngine;
import dev.canter.env.sim.SimModel;
import java.util.List;
import java.util.Optional;

/** An engine, with what a robot task needs of it beyond {@link SimBackend}. */
record Physics(SimEngine engine, Mechanics mechanics) {
    static Physics of(MujocoEngine engine, String keyframe) {
        return new Physics(engine, engine.startFrom(keyframe));
    }

    static Physics of(PlanarArm arm, String keyframe) {
        return new Physics(arm, arm.mechanics(Start.pose(arm.model(), keyframe)));
    }

    /** The joints between the world and a body, from the world on. */
    List<SimModel.Joint> jointsCarrying(int body) {
        return mechanics.jointsCarrying(engine.model(), body);
    }

    /**
     * Hands the engine over to a backend whose model has this base.
     *
     * @param anyFreeRoot whether the model's first free joint is the root if none carries the base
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

    /** Empty if the engine does not measure it. */
    Optional<RowArray> view(Measurement measurement, int rows) {
        if (!(engine instanceof MujocoEngine mujoco)) return Optional.empty();
        double[] values = mujoco.view(measurement, rows);
        return Optional.of(new RowArray(values, values.length / rows));
    }
}
