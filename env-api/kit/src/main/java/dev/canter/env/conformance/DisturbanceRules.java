package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Checks randomised physics parameters, applied forces and kicks. Each disturbs row 1 only. */
final class DisturbanceRules {
    private static final int ROW = 1;
    private static final double ADDED_MASS = 0.25;

    private DisturbanceRules() {}

    /** An arbitrary small force and torque. */
    static double[] wrench() {
        return new double[] {0.5, 0.25, 0.125, 0.0625, 0.125, 0.25};
    }

    /** Statement 29: a randomised parameter acts in its own row only, and does not accumulate over resets. */
    static String randomisation(CheckContext context) {
        BackendFixture fixture = BackendFixture.forComparison(context);
        BackendFixture reference = BackendFixture.forComparison(context);
        BackendFixture start = BackendFixture.forComparison(context);
        expectUndeclaredRefused(fixture);
        if (!fixture.has(Capability.RANDOMIZATION)) {
            throw new SkipException("RANDOMIZATION is not declared, and is refused as unsupported");
        }
        for (PhysicsParameter parameter : fixture.parameters()) {
            // A scaled quaternion would be refused, as it must have length 1.
            double scale = parameter == PhysicsParameter.BODY_IQUAT ? 1 : 0.875;
            double[] defaults = defaults(fixture, parameter);
            List<RowReading> plain = playWith(reference, start, parameter, 1);
            List<RowReading> changed = playWith(fixture, start, parameter, scale);
            String with = "with another " + parameter + " in row " + ROW;
            double[] scaled =
                    DoubleStream.of(defaults).map(value -> value * scale).toArray();
            Expect.equal(with + ", its value", fixture.backend.parameter(parameter, ROW), scaled);
            Expect.equal(with + ", the model's default", defaults(fixture, parameter), defaults);
            Expect.sameExceptRow(ROW, with, changed, plain);
            if (parameter == PhysicsParameter.BODY_MASS
                    && !fixture.model.actuators().isEmpty()) {
                List<RowReading> lighter = RowReading.ofRow(fixture.readViews(), ROW);
                List<RowReading> usual = RowReading.ofRow(reference.readViews(), ROW);
                Expect.different(lighter, usual, with + ", it moves as before", "other motion");
            }
            Expect.same(
                    "with " + parameter + " changed and then put back", playWith(fixture, start, parameter, 1), plain);
        }
        if (fixture.parameters().contains(PhysicsParameter.BODY_MASS)) expectOffsetsDoNotPileUp(fixture);
        return fixture.parameters().size() + " parameters";
    }

    private static double[] defaults(BackendFixture fixture, PhysicsParameter parameter) {
        return fixture.model.defaults().getOrDefault(parameter, List.of()).stream()
                .mapToDouble(value -> value)
                .toArray();
    }

    /** Plays three steps from the state of {@code start}, with a parameter's defaults scaled in one row. */
    private static List<RowReading> playWith(
            BackendFixture fixture, BackendFixture start, PhysicsParameter parameter, double scale) {
        var batch = new ResetBatch(fixture.model, ROWS);
        fixture.run.rows().forEach(batch::add);
        System.arraycopy(start.copy(Field.QPOS), 0, batch.qpos(), 0, batch.qpos().length);
        System.arraycopy(start.copy(Field.QVEL), 0, batch.qvel(), 0, batch.qvel().length);
        double[] values = batch.randomize(ROW, parameter);
        int width = parameter.width(fixture.model);
        for (int i = ROW * width; i < (ROW + 1) * width; i++) values[i] *= scale;
        fixture.setState(batch);
        return fixture.play(0, 3);
    }

    private static void expectUndeclaredRefused(BackendFixture fixture) {
        List<RowReading> before = fixture.read();
        for (PhysicsParameter parameter : PhysicsParameter.values()) {
            if (fixture.parameters().contains(parameter)) continue;
            Expect.unsupported("randomising the undeclared " + parameter, () -> {
                var batch = new ResetBatch(fixture.model, ROWS);
                batch.randomize(batch.add(ROW), parameter);
                fixture.backend.setState(batch);
            });
        }
        Expect.same("after a refused randomisation", fixture.read(), before);
    }

    private static void expectOffsetsDoNotPileUp(BackendFixture fixture) {
        var batch = new ResetBatch(fixture.model, ROWS);
        int base = fixture.model.base();
        for (int resets = 1; resets <= 2; resets++) {
            batch.clear();
            batch.addBaseMass(batch.add(ROW), ADDED_MASS);
            fixture.setState(batch);
            Expect.equal(
                    "the base's mass after " + resets + " resets that add " + ADDED_MASS,
                    fixture.backend.parameter(PhysicsParameter.BODY_MASS, ROW)[base],
                    defaults(fixture, PhysicsParameter.BODY_MASS)[base] + ADDED_MASS);
        }
    }

    /** Statement 30: a staged force acts for one step, a persistent one until replaced, and a kick at once. */
    static String forces(CheckContext context) {
        BackendFixture fixture = BackendFixture.forComparison(context);
        boolean kicks = fixture.declaresOrRefuses(Capability.KICKS, () -> fixture.backend.kick(ROW, wrench()))
                && fixture.model.freeRoot().isPresent();
        if (kicks) expectKick(fixture);
        if (!fixture.declaresOrRefuses(Capability.FORCES, () -> fixture.backend.stageWrench(ROW, 0, wrench()))) {
            if (kicks) return "a kick; FORCES is not declared, and is refused";
            throw new SkipException("FORCES is not declared, and is refused as unsupported");
        }
        var forces = new ForceScenario(fixture, BackendFixture.forComparison(context));
        forces.clear();
        List<RowReading> free = forces.play(() -> {}, () -> {});
        List<RowReading> staged = forces.play(forces::stageWrench, () -> {});
        Expect.different(staged, free, "a staged force changes nothing", "other motion");
        Expect.sameExceptRow(ROW, "with a force staged in row " + ROW, staged, free);
        List<RowReading> cleared = forces.play(forces::setWrench, forces::clear);
        Expect.same("with a force that is staged, and not set and then cleared", staged, cleared);
        List<RowReading> persistent = forces.play(forces::setWrench, () -> {});
        Expect.different(staged, persistent, "a staged force acts as one that lasts", "that it acts for one step");
        Expect.same("with a persistent force from before a reset", forces.play(() -> {}, () -> {}), persistent);
        forces.clear();
        List<RowReading> stagedTwice = forces.play(forces::stageWrench, forces::stageWrench);
        Expect.same("with a persistent force set once, and not staged in each step", persistent, stagedTwice);
        List<RowReading> driven = forces.play(forces::setJointForces, forces::clear);
        Expect.different(driven, free, "a force on the joints changes nothing", "other motion");
        Expect.same("with all forces cleared", forces.play(() -> {}, () -> {}), free);
        return "staged, persistent and joint forces" + (kicks ? ", and a kick" : "");
    }

    private static void expectKick(BackendFixture fixture) {
        int at = fixture.model.freeRoot().orElseThrow().qvelIndex();
        List<RowReading> before = fixture.read();
        double[] expected = fixture.copyRows(Field.QVEL, ROW);
        expected[at] += 0.5;
        fixture.backend.kick(ROW, new double[] {0.5, 0, 0, 0, 0, 0});
        Expect.close("after a kick, QVEL", fixture.copyRows(Field.QVEL, ROW), expected, 1e-12);
        Expect.sameExceptRow(ROW, "after a kick in row " + ROW, fixture.read(), before);
    }

    /** Applies forces to one row, and replays two steps from the state of {@code start} to show their effect. */
    private record ForceScenario(BackendFixture fixture, BackendFixture start) {
        List<RowReading> play(Runnable beforeFirstStep, Runnable beforeSecondStep) {
            fixture.setStateTo(start);
            beforeFirstStep.run();
            List<RowReading> trace = new ArrayList<>(fixture.play(0, 1));
            beforeSecondStep.run();
            trace.addAll(fixture.play(1, 1));
            return trace;
        }

        void stageWrench() {
            fixture.backend.stageWrench(ROW, movableBody(), wrench());
        }

        void setWrench() {
            int bodies = fixture.model.bodies().size();
            double[] wrenches = new double[ROWS * bodies * 6];
            System.arraycopy(wrench(), 0, wrenches, (ROW * bodies + movableBody()) * 6, 6);
            fixture.backend.setBodyWrenches(wrenches);
        }

        void setJointForces() {
            double[] forces = new double[ROWS * fixture.model.nv()];
            Arrays.fill(forces, ROW * fixture.model.nv(), (ROW + 1) * fixture.model.nv(), 0.125);
            fixture.backend.setJointForces(forces);
        }

        void clear() {
            fixture.backend.setBodyWrenches(
                    new double[ROWS * fixture.model.bodies().size() * 6]);
            fixture.backend.setJointForces(new double[ROWS * fixture.model.nv()]);
        }

        private int movableBody() {
            List<SimModel.Joint> joints = fixture.model.joints();
            if (joints.isEmpty()) return fixture.model.bodies().size() - 1;
            return joints.get(joints.size() - 1).body();
        }
    }
}
