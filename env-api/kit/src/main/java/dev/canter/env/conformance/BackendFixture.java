package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.common.RandomStream;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Completion;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import dev.canter.env.sim.TrackedBodies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Lets a check drive the physics backend of a shard directly, and read every view that the backend declares. */
final class BackendFixture {
    static final String NO_BACKEND = "the environment has no physics backend";

    /** The fraction of an actuator's range that is used. Larger random controls could make the physics diverge. */
    private static final double CONTROL_SCALE = 0.3;

    final ShardRun run;
    final SimBackend backend;
    final SimModel model;
    final int substeps;
    final Optional<TrackedBodies> tracked;

    private final Map<Field, double[]> views = new EnumMap<>(Field.class);
    private int stepsTaken;

    private BackendFixture(ShardRun run, SimEnv env) {
        this.run = run;
        backend = env.backend();
        substeps = env.substeps();
        model = backend.model();
        for (Field field : Field.values()) views.put(field, view(backend, field));
        tracked = has(Capability.TRACKED_BODIES) ? track() : Optional.empty();
    }

    /** Empty if the shard has no backend. Call it before the first reset, as views cannot be requested later. */
    static Optional<BackendFixture> of(ShardRun run) {
        return run.env instanceof SimEnv env ? Optional.of(new BackendFixture(run, env)) : Optional.empty();
    }

    /** Opens a new shard, with its rows at the start of their first episodes. */
    static BackendFixture open(CheckContext context) {
        BackendFixture fixture = of(context.open()).orElseThrow(() -> new SkipException(NO_BACKEND));
        fixture.run.env.initialize();
        return fixture;
    }

    /** Like {@link #open}, but removes the task's substep control, so that only the kit's controls move the rows. */
    static BackendFixture forComparison(CheckContext context) {
        BackendFixture fixture = open(context);
        context.assumeRepeatable();
        fixture.assumeViews();
        if (fixture.has(Capability.SUBSTEP_CONTROL)) fixture.backend.setSubstepControl(null);
        return fixture;
    }

    /** The view is empty if the field is not declared, or the task has materialised its backend already. */
    static double[] view(SimBackend backend, Field field) {
        try {
            return backend.capabilities().fields().contains(field) ? backend.view(field) : new double[0];
        } catch (IllegalStateException tooLate) {
            return new double[0];
        }
    }

    private Optional<TrackedBodies> track() {
        try {
            return Optional.of(
                    backend.track(IntStream.range(0, model.bodies().size()).toArray()));
        } catch (IllegalStateException tooLate) {
            return Optional.empty();
        }
    }

    /** Skips a check that compares views if one is unavailable, as two empty views would always be equal. */
    void assumeViews() {
        for (Field field : backend.capabilities().fields()) {
            try {
                backend.view(field);
            } catch (IllegalStateException tooLate) {
                throw new SkipException(
                        "not checked: the task materialises its backend before the kit can view " + field);
            }
        }
    }

    /** Skips a check that compares motion if the positions still equal {@code qpos}. */
    void assumeMotionSince(double[] qpos) {
        if (Arrays.equals(copy(Field.QPOS), qpos)) {
            throw new SkipException("not checked: nothing moves under the kit's controls");
        }
    }

    boolean has(Capability capability) {
        return backend.capabilities().has(capability);
    }

    /** Returns whether a capability is declared. If it is not, expects {@code use} to be refused and change nothing. */
    boolean declaresOrRefuses(Capability capability, Runnable use) {
        if (has(capability)) return true;
        List<RowReading> before = read();
        Expect.unsupported("a use of the undeclared " + capability, use);
        Expect.same("after a refused use of " + capability, read(), before);
        return false;
    }

    void assumeDeclared(Capability capability, Runnable use) {
        if (!declaresOrRefuses(capability, use)) {
            throw new SkipException(capability + " is not declared, and is refused as unsupported");
        }
    }

    /** A copy of a field of all rows; empty if it cannot be viewed. */
    double[] copy(Field field) {
        return Objects.requireNonNull(views.get(field)).clone();
    }

    /** A copy of a field of these rows, in their order. */
    double[] copyRows(Field field, int... rows) {
        double[] values = copy(field);
        int width = values.length / ROWS;
        return IntStream.of(rows)
                .boxed()
                .flatMapToDouble(row -> Arrays.stream(values, row * width, (row + 1) * width))
                .toArray();
    }

    /** Gives all rows the positions and velocities that they have in {@code other} now. */
    void setStateTo(BackendFixture other) {
        backend.setState(run.rows().toArray(), other.copy(Field.QPOS), other.copy(Field.QVEL));
        stepsTaken = 0;
    }

    void setState(ResetBatch batch) {
        backend.setState(batch);
        stepsTaken = 0;
    }

    /** Random controls for all rows, which are the same for the same {@code round}. */
    double[] controls(int round) {
        var random = new RandomStream(run.context.options().seed(), RandomStream.Purpose.ACTIONS, round);
        List<SimModel.Actuator> actuators = model.actuators();
        double[] controls = new double[ROWS * actuators.size()];
        for (int i = 0; i < controls.length; i++) {
            SimModel.Actuator actuator = actuators.get(i % actuators.size());
            double span = actuator.high() - actuator.low();
            double draw = CONTROL_SCALE * random.nextDouble(-1, 1);
            controls[i] = Double.isFinite(span)
                    ? actuator.low() + span * (1 + draw) / 2
                    : Math.min(Math.max(draw, actuator.low()), actuator.high());
        }
        return controls;
    }

    void step(double[] controls, int count) {
        run.context.heartbeat();
        backend.step(controls, count).ifPresent(Completion::waitBeforeRead);
        stepsTaken++;
        for (int row = 0; row < ROWS; row++) {
            String divergence = backend.divergence(row);
            if (divergence != null) throw new SkipException("not checked: under the kit's controls, " + divergence);
        }
    }

    /** Takes control steps with the {@link #controls} of the rounds from {@code first} on, and reads after each. */
    List<RowReading> play(int first, int steps) {
        List<RowReading> trace = new ArrayList<>();
        for (int round = first; round < first + steps; round++) {
            step(controls(round), substeps);
            trace.addAll(read());
        }
        return trace;
    }

    /** Every row's views and parameters. */
    List<RowReading> read() {
        List<RowReading> readings = readViews();
        for (PhysicsParameter parameter : parameters()) {
            readings.forEach(reading -> reading.with(parameter.name(), backend.parameter(parameter, reading.row)));
        }
        return readings;
    }

    List<RowReading> readViews() {
        Map<String, double[]> named = new LinkedHashMap<>();
        views.forEach((field, values) -> named.put(field.name(), values));
        tracked.map(BackendFixture::trackedViews).ifPresent(named::putAll);
        return run.rows()
                .mapToObj(row -> new RowReading(row, stepsTaken).withRowOf(named))
                .toList();
    }

    List<PhysicsParameter> parameters() {
        return backend.capabilities().parameters().stream().sorted().toList();
    }

    static Map<String, double[]> trackedViews(TrackedBodies bodies) {
        return new TreeMap<>(Map.of(
                "tracked positions", bodies.positions(),
                "tracked quaternions", bodies.quaternions(),
                "tracked linear velocities", bodies.linearVelocities(),
                "tracked angular velocities", bodies.angularVelocities()));
    }
}
