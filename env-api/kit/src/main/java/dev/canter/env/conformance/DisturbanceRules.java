package dev.canter.env.conformance;

import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Randomised parameters, forces and kicks. */
final class DisturbanceRules {
    private static final int ROW = 1;
    private static final double ADDED_MASS = 0.25;

    static final List<Rule> RULES = List.of(
            new Rule(
                    29,
                    "Randomisation",
                    "A randomised parameter acts in its own row only, leaves the defaults alone and does not pile up,"
                            + " and an undeclared one is refused.",
                    "Have the engine read each declared parameter from SimData, for the row at hand, and never write"
                            + " it into a model that rows or resets share.",
                    DisturbanceRules::randomisation),
            new Rule(
                    30,
                    "Forces",
                    "A staged force acts for one step, a persistent one through steps and resets until it is replaced,"
                            + " and a kick at once, each in its own row.",
                    "Have the engine apply SimData's jointForces() and bodyWrenches() as they are in each step, zeros"
                            + " included, and keep no copy.",
                    DisturbanceRules::forces));

    private DisturbanceRules() {}

    static double[] wrench() {
        return new double[] {0.5, 0.25, 0.125, 0.0625, 0.125, 0.25};
    }

    private static String randomisation(CheckContext trial) {
        BackendFixture bench = BackendFixture.twin(trial);
        BackendFixture twin = BackendFixture.twin(trial);
        BackendFixture start = BackendFixture.twin(trial);
        requireUndeclaredRefused(bench);
        if (!bench.has(Capability.RANDOMIZATION)) {
            throw new Skip("RANDOMIZATION is not declared, and is refused as unsupported");
        }
        for (PhysicsParameter parameter : bench.parameters()) {
            // No multiple of a quaternion is another rotation.
            double scale = parameter == PhysicsParameter.BODY_IQUAT ? 1 : 0.875;
            double[] defaults = defaults(bench, parameter);
            List<Reading> plain = playWith(twin, start, parameter, 1);
            List<Reading> changed = playWith(bench, start, parameter, scale);
            String with = "with another " + parameter + " in row " + ROW;
            Expect.equal(
                    with + ", its value",
                    bench.backend.parameter(parameter, ROW),
                    DoubleStream.of(defaults).map(value -> value * scale).toArray());
            Expect.equal(with + ", the model's default", defaults(bench, parameter), defaults);
            Expect.same(with, Reading.withoutRow(changed, ROW), Reading.withoutRow(plain, ROW));
            if (parameter == PhysicsParameter.BODY_MASS
                    && !bench.model.actuators().isEmpty()) {
                Expect.different(
                        Reading.ofRow(bench.motion(), ROW),
                        Reading.ofRow(twin.motion(), ROW),
                        with + ", it moves as before",
                        "other motion");
            }
            Expect.same(
                    "with " + parameter + " changed and then put back", playWith(bench, start, parameter, 1), plain);
        }
        if (bench.parameters().contains(PhysicsParameter.BODY_MASS)) requireOffsetsDoNotPileUp(bench);
        return bench.parameters().size() + " parameters";
    }

    private static double[] defaults(BackendFixture bench, PhysicsParameter parameter) {
        return bench.model.defaults().getOrDefault(parameter, List.of()).stream()
                .mapToDouble(value -> value)
                .toArray();
    }

    /** Starts all rows as {@code start} has them, with a multiple of a parameter's defaults in one. */
    private static List<Reading> playWith(
            BackendFixture bench, BackendFixture start, PhysicsParameter parameter, double scale) {
        var batch = new ResetBatch(bench.model, CheckContext.ROWS);
        bench.run.rows().forEach(batch::add);
        System.arraycopy(start.all(Field.QPOS), 0, batch.qpos(), 0, batch.qpos().length);
        System.arraycopy(start.all(Field.QVEL), 0, batch.qvel(), 0, batch.qvel().length);
        double[] values = batch.randomize(ROW, parameter);
        int width = parameter.width(bench.model);
        for (int i = ROW * width; i < (ROW + 1) * width; i++) values[i] *= scale;
        bench.setState(batch);
        return bench.play(0, 3);
    }

    private static void requireUndeclaredRefused(BackendFixture bench) {
        List<Reading> before = bench.read();
        for (PhysicsParameter parameter : PhysicsParameter.values()) {
            if (bench.parameters().contains(parameter)) continue;
            Expect.refusal(UnsupportedOperationException.class, "randomising the undeclared " + parameter, () -> {
                var batch = new ResetBatch(bench.model, CheckContext.ROWS);
                batch.randomize(batch.add(ROW), parameter);
                bench.backend.setState(batch);
            });
        }
        Expect.same("after a refused randomisation", bench.read(), before);
    }

    private static void requireOffsetsDoNotPileUp(BackendFixture bench) {
        var batch = new ResetBatch(bench.model, CheckContext.ROWS);
        int base = bench.model.base();
        for (int resets = 1; resets <= 2; resets++) {
            batch.clear();
            batch.addBaseMass(batch.add(ROW), ADDED_MASS);
            bench.setState(batch);
            Expect.equal(
                    "the base's mass after " + resets + " resets that add " + ADDED_MASS,
                    bench.backend.parameter(PhysicsParameter.BODY_MASS, ROW)[base],
                    defaults(bench, PhysicsParameter.BODY_MASS)[base] + ADDED_MASS);
        }
    }

    private static String forces(CheckContext trial) {
        BackendFixture bench = BackendFixture.twin(trial);
        boolean kicks = bench.offers(Capability.KICKS, () -> bench.backend.kick(ROW, wrench()))
                && bench.model.freeRoot().isPresent();
        if (kicks) requireKick(bench);
        if (!bench.offers(Capability.FORCES, () -> bench.backend.stageWrench(ROW, 0, wrench()))) {
            if (kicks) return "a kick; FORCES is not declared, and is refused";
            throw new Skip("FORCES is not declared, and is refused as unsupported");
        }
        var pushes = new Pushes(bench, BackendFixture.twin(trial));
        List<Reading> free = pushes.play(() -> {}, () -> {});
        List<Reading> staged = pushes.play(pushes::stage, () -> {});
        Expect.different(staged, free, "a staged force changes nothing", "other motion");
        Expect.same(
                "with a force staged in row " + ROW, Reading.withoutRow(staged, ROW), Reading.withoutRow(free, ROW));
        Expect.same(
                "with a force that is staged, and not set and then cleared",
                staged,
                pushes.play(pushes::hold, pushes::release));
        List<Reading> held = pushes.play(pushes::hold, () -> {});
        Expect.different(staged, held, "a staged force acts as one that lasts", "that it acts for one step");
        Expect.same("with a persistent force from before a reset", pushes.play(() -> {}, () -> {}), held);
        pushes.release();
        Expect.same(
                "with a persistent force set once, and not staged in each step",
                held,
                pushes.play(pushes::stage, pushes::stage));
        Expect.different(
                pushes.play(pushes::drive, pushes::release),
                free,
                "a force on the joints changes nothing",
                "other motion");
        Expect.same("with all forces cleared", pushes.play(() -> {}, () -> {}), free);
        return "staged, persistent and joint forces" + (kicks ? ", and a kick" : "");
    }

    private static void requireKick(BackendFixture bench) {
        int at = bench.model.freeRoot().orElseThrow().qvelIndex();
        List<Reading> before = bench.read();
        double[] expected = bench.of(Field.QVEL, ROW);
        expected[at] += 0.5;
        bench.backend.kick(ROW, new double[] {0.5, 0, 0, 0, 0, 0});
        PhysicsRules.requireClose("after a kick, QVEL", bench.of(Field.QVEL, ROW), expected, 1e-12);
        Expect.same(
                "after a kick in row " + ROW, Reading.withoutRow(bench.read(), ROW), Reading.withoutRow(before, ROW));
    }

    /** Forces on the last body that has a joint, in one row. */
    private record Pushes(BackendFixture bench, BackendFixture start) {
        Pushes {
            bench.backend.setBodyWrenches(
                    new double[CheckContext.ROWS * 6 * bench.model.bodies().size()]);
            bench.backend.setJointForces(new double[CheckContext.ROWS * bench.model.nv()]);
        }

        /** Two steps from the start, each after its own preparation. */
        List<Reading> play(Runnable first, Runnable second) {
            bench.setStateTo(start);
            first.run();
            List<Reading> trace = new ArrayList<>(bench.play(0, 1));
            second.run();
            trace.addAll(bench.play(1, 1));
            return trace;
        }

        void stage() {
            bench.backend.stageWrench(ROW, body(), wrench());
        }

        void hold() {
            double[] wrenches = noWrenches();
            System.arraycopy(
                    wrench(), 0, wrenches, 6 * (ROW * bench.model.bodies().size() + body()), 6);
            bench.backend.setBodyWrenches(wrenches);
        }

        void drive() {
            double[] forces = new double[CheckContext.ROWS * bench.model.nv()];
            Arrays.fill(forces, ROW * bench.model.nv(), (ROW + 1) * bench.model.nv(), 0.125);
            bench.backend.setJointForces(forces);
        }

        void release() {
            bench.backend.setBodyWrenches(noWrenches());
            bench.backend.setJointForces(new double[CheckContext.ROWS * bench.model.nv()]);
        }

        private double[] noWrenches() {
            return new double[CheckContext.ROWS * 6 * bench.model.bodies().size()];
        }

        private int body() {
            return bench.model.joints().isEmpty()
                    ? bench.model.bodies().size() - 1
                    : bench.model.joints().getLast().body();
        }
    }
}
