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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A physics engine for one robot: an arm of two links in a horizontal plane. Gravity acts on it only if a reset gives
 * it a horizontal part. The engine uses only basic arithmetic, so it gives the same bits on every machine.
 */
public final class PlanarArm implements SimEngine {
    /** A joint that turns faster than this, in radians a second, has diverged. */
    private static final double MAX_SPEED = 1e6;

    private final SimModel model;
    private final boolean servos;
    private final List<ArmDynamics> dynamicsOfWorker = new ArrayList<>();
    private @Nullable SimData data;
    private @Nullable ArmKinematics kinematics;

    /** With {@code servos} a control is a joint's target angle. Without, it is a fraction of its maximum torque. */
    public PlanarArm(double timestep, boolean servos) {
        this.servos = servos;
        model = ArmModel.of(timestep, servos);
    }

    /** Describes the arm for robot tasks, with these joint angles as its default pose. Every gear is 1. */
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

    private Actuation actuation(int body, double maxTorque, double angle) {
        return new Actuation(
                servos ? Actuation.Kind.POSITION_SERVO : Actuation.Kind.MOTOR,
                body,
                1,
                servos ? 1 : 1 / maxTorque,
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
        // The arm has no free joint to kick, and no contacts.
        return new Capabilities(
                EnumSet.complementOf(EnumSet.of(Capability.KICKS, Capability.COMPLETION_TOKENS)),
                EnumSet.complementOf(EnumSet.of(Field.CONTACT_FORCE)),
                model.defaults().keySet());
    }

    @Override
    public void start(SimData shared, int workers) {
        data = shared;
        kinematics = new ArmKinematics(shared);
        for (int i = 0; i < workers; i++) dynamicsOfWorker.add(new ArmDynamics(model, shared));
    }

    @Override
    public void reset(int row, int worker) {
        double[] forces = Objects.requireNonNull(data).field(Field.ACTUATOR_FORCE);
        if (forces.length > 0) Arrays.fill(forces, 2 * row, 2 * row + 2, 0);
        refresh(row, worker);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        double[] qvel = Objects.requireNonNull(data).field(Field.QVEL);
        for (int substep = 0; substep < substeps; substep++) {
            dynamicsOfWorker.get(worker).substep(row);
            double speed = Math.max(Math.abs(qvel[2 * row]), Math.abs(qvel[2 * row + 1]));
            if (speed <= MAX_SPEED) continue;
            data.diverge(row, "the arm's simulation diverged, to " + (float) speed + " rad/s; shorten env.sim_dt");
            break;
        }
        refresh(row, worker);
    }

    @Override
    public void refresh(int row, int worker) {
        Objects.requireNonNull(kinematics).updateViews(row);
    }

    @Override
    public List<Solid> solids(int row) {
        return ArmSolids.of(Objects.requireNonNull(kinematics), row);
    }
}
