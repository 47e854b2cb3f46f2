package dev.canter.env.conformance;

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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The backend of a shard, with every view that it declares, for checks that drive it directly. */
final class BackendFixture {
    /** The share of an actuator's range that is used, so that physics without its task stays calm. */
    private static final double GENTLE = 0.3;

    final Run run;
    final SimBackend backend;
    final SimModel model;
    final int substeps;
    final Optional<TrackedBodies> tracked;

    private final CheckContext trial;
    private final Map<Field, double[]> views = new EnumMap<>(Field.class);
    private int tick;

    /** For a {@link SimEnv} that has not been initialised. */
    BackendFixture(CheckContext trial, Run run) {
        this.trial = trial;
        this.run = run;
        backend = ((SimEnv) run.env).backend();
        substeps = ((SimEnv) run.env).substeps();
        model = backend.model();
        for (Field field : Field.values()) views.put(field, view(backend, field));
        tracked = has(Capability.TRACKED_BODIES) ? track() : Optional.empty();
    }

    /** With its rows at the start of the task's first episodes. */
    static BackendFixture open(CheckContext trial) {
        Run run = trial.open();
        if (!(run.env instanceof SimEnv)) throw new Skip("the environment has no physics backend");
        var bench = new BackendFixture(trial, run);
        run.env.initialize();
        return bench;
    }

    /** The same without any control of the task's between substeps, for comparison with others like it. */
    static BackendFixture twin(CheckContext trial) {
        BackendFixture bench = open(trial);
        trial.needsTwins();
        bench.needsViews();
        if (bench.has(Capability.SUBSTEP_CONTROL)) bench.backend.setSubstepControl(null);
        return bench;
    }

    /** Empty if it is not declared, or the task has materialised its backend already. */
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

    /** For a check that compares views, which would find two empty ones equal. */
    void needsViews() {
        for (Field field : backend.capabilities().fields()) {
            try {
                backend.view(field);
            } catch (IllegalStateException tooLate) {
                throw new Skip("not checked: the task materialises its backend before the kit can view " + field);
            }
        }
    }

    /** For a check that compares motion, given the positions at its start. */
    void needsMotionFrom(double[] qpos) {
        if (Arrays.equals(all(Field.QPOS), qpos)) throw new Skip("not checked: nothing moves under the kit's controls");
    }

    boolean has(Capability capability) {
        return backend.capabilities().has(capability);
    }

    /** Whether a capability is declared. If it is not, {@code use} must be refused. */
    boolean offers(Capability capability, Runnable use) {
        if (has(capability)) return true;
        List<Reading> before = read();
        Expect.refusal(UnsupportedOperationException.class, "a use of the undeclared " + capability, use);
        Expect.same("after a refused use of " + capability, read(), before);
        return false;
    }

    void require(Capability capability, Runnable use) {
        if (!offers(capability, use)) throw new Skip(capability + " is not declared, and is refused as unsupported");
    }

    /** A copy of a field of all rows; empty if it cannot be viewed. */
    double[] all(Field field) {
        return Objects.requireNonNull(views.get(field)).clone();
    }

    /** A copy of a field of these rows, in their order. */
    double[] of(Field field, int... rows) {
        double[] values = all(field);
        int width = values.length / CheckContext.ROWS;
        return IntStream.of(rows)
                .boxed()
                .flatMapToDouble(row -> Arrays.stream(values, row * width, (row + 1) * width))
                .toArray();
    }

    /** Puts all rows in the positions and velocities that another bench has now. */
    void setStateTo(BackendFixture other) {
        backend.setState(run.rows().toArray(), other.all(Field.QPOS), other.all(Field.QVEL));
        tick = 0;
    }

    void setState(ResetBatch batch) {
        backend.setState(batch);
        tick = 0;
    }

    /** Random ones, which are the same for the same {@code round}. */
    double[] controls(int round) {
        var random = new RandomStream(trial.options().seed(), RandomStream.Purpose.ACTIONS, round);
        double[] controls = new double[CheckContext.ROWS * model.actuators().size()];
        for (int i = 0; i < controls.length; i++) {
            SimModel.Actuator actuator =
                    model.actuators().get(i % model.actuators().size());
            double span = actuator.high() - actuator.low();
            double draw = GENTLE * random.nextDouble(-1, 1);
            controls[i] = Double.isFinite(span)
                    ? actuator.low() + span * (1 + draw) / 2
                    : Math.clamp(draw, actuator.low(), actuator.high());
        }
        return controls;
    }

    void step(double[] controls, int count) {
        trial.beat();
        backend.step(controls, count).ifPresent(Completion::waitBeforeRead);
        tick++;
        for (int row = 0; row < CheckContext.ROWS; row++) {
            String divergence = backend.divergence(row);
            if (divergence != null) throw new Skip("not checked: under the kit's controls, " + divergence);
        }
    }

    /** So many control steps, with the controls of the rounds from {@code first} on. */
    List<Reading> play(int first, int steps) {
        List<Reading> trace = new ArrayList<>();
        for (int round = first; round < first + steps; round++) {
            step(controls(round), substeps);
            trace.addAll(read());
        }
        return trace;
    }

    /** Every row's views and parameters. */
    List<Reading> read() {
        List<Reading> readings = motion();
        for (PhysicsParameter parameter : parameters()) {
            readings.forEach(reading -> reading.with(parameter.name(), backend.parameter(parameter, reading.row)));
        }
        return readings;
    }

    /** Every row's views. */
    List<Reading> motion() {
        return run.rows()
                .mapToObj(row -> {
                    var reading = new Reading(row, tick);
                    views.forEach((field, values) -> reading.with(field.name(), values, row, CheckContext.ROWS));
                    tracked.ifPresent(bodies -> parts(bodies)
                            .forEach((name, values) -> reading.with(name, values, row, CheckContext.ROWS)));
                    return reading;
                })
                .toList();
    }

    List<PhysicsParameter> parameters() {
        return backend.capabilities().parameters().stream().sorted().toList();
    }

    static Map<String, double[]> parts(TrackedBodies bodies) {
        return new TreeMap<>(Map.of(
                "tracked positions", bodies.positions(),
                "tracked quaternions", bodies.quaternions(),
                "tracked linear velocities", bodies.linearVelocities(),
                "tracked angular velocities", bodies.angularVelocities()));
    }
}
