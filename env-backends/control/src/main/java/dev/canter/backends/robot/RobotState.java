package dev.canter.backends.robot;

import dev.canter.backends.mujoco.internal.Measurement;
import dev.canter.common.BadInputException;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.Quaternions;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimModel;
import dev.canter.env.sim.TrackedBodies;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The robot's current state as terms read it: live views of the backend, and values derived from them after each step.
 * It requests every view that the backend has, so that the layout of a saved row does not depend on the terms.
 */
final class RobotState {
    private static final double[] DOWN = {0, 0, -1};

    // The positions, orientations and linear velocities of all bodies, in the world's frame.
    final RowArray positions;
    final RowArray quaternions;
    final RowArray velocities;
    // The base's two velocities and the downward direction, in the base's frame.
    final RowArray baseLinear;
    final RowArray baseAngular;
    final RowArray gravity;
    final RowArray airTime;
    private final Map<Field, RowArray> views = new EnumMap<>(Field.class);
    private final RobotPhysics physics;
    private final SimBackend backend;
    private final TrackedBodies bodies;
    private final @Nullable RowArray contactLoads;
    private final int base;
    private final double contactThreshold;
    private final RowArray touched;
    private @Nullable RowArray peakContactLoads;

    RobotState(RobotPhysics physics, SimBackend backend, RowStore store, double contactThreshold) {
        this.physics = physics;
        this.backend = backend;
        this.contactThreshold = contactThreshold;
        SimModel model = backend.model();
        for (Field field : backend.capabilities().fields()) {
            views.put(field, new RowArray(backend.view(field), field.width(model)));
        }
        contactLoads = physics.view(Measurement.CONTACT_LOAD, backend.rows()).orElse(null);
        base = model.base();
        int count = model.bodies().size();
        bodies = backend.track(IntStream.range(0, count).toArray());
        positions = new RowArray(bodies.positions(), 3 * count);
        quaternions = new RowArray(bodies.quaternions(), 4 * count);
        velocities = new RowArray(bodies.linearVelocities(), 3 * count);
        baseLinear = store.zeros("base.linear", 3);
        baseAngular = store.zeros("base.angular", 3);
        gravity = store.zeros("base.gravity", 3);
        airTime = store.zeros("air_time", count);
        touched = new RowArray(new double[backend.rows() * count], count);
    }

    RowArray view(Field field) {
        RowArray view = views.get(field);
        if (view != null) return view;
        throw missing(backend, field);
    }

    RowArray view(Measurement measurement) {
        return physics.view(measurement, backend.rows()).orElseThrow(() -> missing(backend, measurement));
    }

    /** The engine reads contacts in every substep only if this has been called, since that costs time. */
    RowArray touchedInStep() {
        var _ = view(Field.CONTACT_FORCE);
        peakContactLoads = view(Measurement.PEAK_CONTACT_LOAD);
        return touched;
    }

    static BadInputException missing(SimBackend backend, Enum<?> what) {
        return new BadInputException("it needs " + what + ", which the " + backend.type() + " backend does not have");
    }

    /** Rotates the base's velocities and the downward direction into the base's frame. */
    void updateBase(int row) {
        double[] rotations = bodies.quaternions();
        int rotation = quaternions.at(row, 4 * base);
        int vector = velocities.at(row, 3 * base);
        Quaternions.rotateBack(rotations, rotation, bodies.linearVelocities(), vector, baseLinear.values(), 3 * row);
        Quaternions.rotateBack(rotations, rotation, bodies.angularVelocities(), vector, baseAngular.values(), 3 * row);
        Quaternions.rotateBack(rotations, rotation, DOWN, 0, gravity.values(), 3 * row);
    }

    /**
     * Adds {@code seconds} to the air time of each body that touches nothing, and clears that of the others. Contact is
     * judged by the sum of the forces' magnitudes, because the net force is near 0 on a body gripped from two sides.
     */
    void updateContacts(int row, double seconds) {
        if (contactLoads == null) return;
        for (int body = 0; body < airTime.width(); body++) {
            boolean touches = contactLoads.get(row, body) > contactThreshold;
            airTime.set(row, body, touches ? 0 : airTime.get(row, body) + seconds);
            if (peakContactLoads == null) continue;
            touched.set(row, body, peakContactLoads.get(row, body) > contactThreshold ? 1 : 0);
            peakContactLoads.set(row, body, 0);
        }
    }
}
