package dev.canter.backends.arm;

import dev.canter.env.robot.Actuation;
import dev.canter.env.robot.Mechanics;
import dev.canter.env.scene.Solid;
import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimData;
import dev.canter.env.sim.SimEngine;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An arm of two links that moves in a level plane, so gravity acts only when it is tilted. It uses plain arithmetic
 * alone, and gives the same bits on every machine.
 */
public final class PlanarArm implements SimEngine {
    /** In radians a second. */
    private static final double MAX_SPEED = 1e6;

    private final SimModel model;
    private final boolean servos;
    private @Nullable Started started;

    private record Started(SimData data, ArmViews views, List<ArmDynamics> workers) {}

    /** With {@code servos} a control is a joint's goal in radians, and without it a share of its greatest torque. */
    public PlanarArm(double timestep, boolean servos) {
        this.servos = servos;
        model = ArmModel.of(timestep, servos);
    }

    /** For robot tasks, with this pose as the default. Its forces are torques at the joints, so there is no gear. */
    public Mechanics mechanics(List<Double> pose) {
        return new Mechanics(
                List.of(0, 0, ArmModel.UPPER_ARM, ArmModel.FOREARM, 0),
                List.of(
                        actuation(ArmModel.UPPER_ARM, ArmModel.SHOULDER_TORQUE, pose.get(0)),
                        actuation(ArmModel.FOREARM, ArmModel.ELBOW_TORQUE, pose.get(1))),
                Optional.empty(),
                List.of(0.0, 0.0),
                List.of(0.0, 0.0),
                Set.of(),
                Set.of());
    }

    private Actuation actuation(int body, double mostTorque, double angle) {
        return new Actuation(
                servos ? Actuation.Kind.POSITION_SERVO : Actuation.Kind.MOTOR,
                body,
                1,
                servos ? 1 : 1 / mostTorque,
                0,
                OptionalDouble.of(angle),
                Double.NEGATIVE_INFINITY,
                Double.POSITIVE_INFINITY,
                true);
    }

    @Override
    public String type() {
        return "planar_arm";
    }

    @Override
    public SimModel model() {
        return model;
    }

    @Override
    public Capabilities capabilities() {
        // It is bolted down, and touches nothing.
        return new Capabilities(
                EnumSet.complementOf(EnumSet.of(Capability.KICKS, Capability.COMPLETION_TOKENS)),
                EnumSet.complementOf(EnumSet.of(Field.CONTACT_FORCE)),
                model.defaults().keySet());
    }

    @Override
    public void start(SimData data, int workers) {
        started = new Started(
                data,
                new ArmViews(data),
                Stream.generate(() -> new ArmDynamics(model, data, servos))
                        .limit(workers)
                        .toList());
    }

    @Override
    public void reset(int row, int worker) {
        double[] forces = started().data.field(Field.ACTUATOR_FORCE);
        if (forces.length > 0) Arrays.fill(forces, 2 * row, 2 * row + 2, 0);
        refresh(row, worker);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        SimData data = started().data;
        double[] qvel = data.field(Field.QVEL);
        for (int substep = 0; substep < substeps; substep++) {
            started().workers.get(worker).substep(row);
            double speed = Math.max(Math.abs(qvel[2 * row]), Math.abs(qvel[2 * row + 1]));
            if (speed <= MAX_SPEED) continue;
            data.diverge(row, "the arm's simulation diverged, to " + (float) speed + " rad/s; shorten env.sim_dt");
            break;
        }
        refresh(row, worker);
    }

    @Override
    public void refresh(int row, int worker) {
        started().views.write(row);
    }

    @Override
    public List<Solid> solids(int row) {
        return ArmLook.of(started().views, row);
    }

    private Started started() {
        return Objects.requireNonNull(started);
    }
}
