package dev.canter.env.conformance;

import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Checks what a physics backend declares, and how the state of its rows is set. */
final class BackendRules {
    private static final Set<Capability> ESSENTIAL = EnumSet.of(Capability.STEPPING, Capability.SELECTED_RESET);

    private BackendRules() {}

    /** Statement 24: the declared capabilities are consistent and sufficient, and undeclared views are refused. */
    static String capabilities(CheckContext context) {
        ShardRun run = context.open();
        if (!(run.env instanceof SimEnv env)) throw new SkipException(BackendFixture.NO_BACKEND);
        SimBackend backend = env.backend();
        Capabilities declared = backend.capabilities();
        Set<Capability> features = new TreeSet<>(declared.features());
        Expect.that(features.containsAll(ESSENTIAL), "the backend declares " + features, "at least " + ESSENTIAL);
        Expect.illegalArgument(
                "SELECTED_RESET with no field", () -> new Capabilities(features, Set.of(), declared.parameters()));
        Expect.illegalArgument(
                "FORCES without STEPPING", () -> new Capabilities(Set.of(Capability.FORCES), Set.of(), Set.of()));
        SimModel model = backend.model();
        for (PhysicsParameter parameter : declared.parameters()) {
            int count = model.defaults().getOrDefault(parameter, List.of()).size();
            Expect.equal("the number of the model's defaults for " + parameter, count, parameter.width(model));
        }
        for (Field field : Field.values()) {
            if (declared.fields().contains(field)) continue;
            Expect.unsupported("a view of the undeclared " + field, () -> backend.view(field));
        }
        for (Capability lacking : ESSENTIAL) MissingCapabilityEnv.expectRefused(env, lacking);
        return declared.features().size() + " capabilities of " + backend.type();
    }

    /** Statement 25: a new state shows in all views of the chosen rows at once, and in no other row. */
    static String settingState(CheckContext context) {
        BackendFixture source = BackendFixture.forComparison(context);
        source.play(0, 3);
        BackendFixture fixture = BackendFixture.forComparison(context);
        fixture.play(10, 2);
        List<RowReading> before = fixture.read();
        fixture.backend.setState(new int[0], new double[0], new double[0]);
        Expect.same("after setting the state of no row", fixture.read(), before);

        int[] rows = {2, 0};
        fixture.backend.setState(rows, source.copyRows(Field.QPOS, rows), source.copyRows(Field.QVEL, rows));
        Expect.sameInRow(1, "after setting the state of rows 2 and 0", fixture.read(), before);
        for (Field field : List.of(Field.QPOS, Field.QVEL)) {
            // Not bit for bit, as an engine may normalise a quaternion again.
            Expect.close(
                    "after setting it, " + field, fixture.copyRows(field, rows), source.copyRows(field, rows), 1e-12);
        }
        for (double time : fixture.copyRows(Field.TIME, rows)) {
            Expect.equal("the time of a row that was set", time, 0.0);
        }

        // The two backends took different steps, so a view that setState fails to update differs between them.
        boolean[] mask = {true, false, true};
        source.backend.setState(mask, source.copy(Field.QPOS), source.copy(Field.QVEL));
        Expect.sameExceptRow(1, "after setting one state in rows with different pasts", fixture.read(), source.read());
        return "by rows and by mask";
    }

    /** Statement 26: the same state and controls give the same motion, whatever the row did before. */
    static String noMemory(CheckContext context) {
        BackendFixture fresh = BackendFixture.forComparison(context);
        BackendFixture used = BackendFixture.forComparison(context);
        used.play(100, CheckLimits.MIN_STEPS);
        used.assumeMotionSince(fresh.copy(Field.QPOS));
        if (used.has(Capability.FORCES)) used.backend.stageWrench(0, used.model.base(), DisturbanceRules.wrench());
        used.setStateTo(fresh);
        fresh.setStateTo(fresh);
        Expect.same("from a state that was set after other steps", used.play(0, 5), fresh.play(0, 5));
        return "5 steps after two pasts";
    }

    /** Statement 36: a mocap pose changes only the chosen rows, and lasts until their state is set. */
    static String mocap(CheckContext context) {
        BackendFixture fixture = BackendFixture.forComparison(context);
        double[] pose = {0.125, -0.25, 0.5, 0, 1, 0, 0};
        int[] row = {1};
        fixture.assumeDeclared(Capability.MOCAP, () -> fixture.backend.setMocap(0, row, pose));
        List<Integer> bodies = fixture.model.mocapBodies();
        if (bodies.isEmpty()) throw new SkipException("the model has no mocap body");
        BackendFixture start = BackendFixture.forComparison(context);
        fixture.setStateTo(start);
        List<RowReading> atRest = fixture.read();
        double[] qpos = fixture.copy(Field.QPOS);
        double[] qvel = fixture.copy(Field.QVEL);
        fixture.backend.setMocap(bodies.get(0), row, pose);
        Expect.sameExceptRow(1, "after a mocap pose in row 1", fixture.read(), atRest);
        Expect.equal("after a mocap pose, QPOS", fixture.copy(Field.QPOS), qpos);
        Expect.equal("after a mocap pose, QVEL", fixture.copy(Field.QVEL), qvel);
        double[] position = Arrays.copyOf(pose, 3);
        double[] shown = fixture.copyRows(Field.MOCAP, 1);
        if (shown.length > 0) Expect.equal("the mocap position that was set", Arrays.copyOf(shown, 3), position);
        fixture.tracked.ifPresent(tracked -> {
            int at = 3 * (tracked.bodies().length + bodies.get(0));
            double[] seen = Arrays.copyOfRange(tracked.positions(), at, at + 3);
            Expect.close("the tracked position of a mocap body", seen, position, 1e-9);
        });
        fixture.backend.setState(row, start.copyRows(Field.QPOS, 1), start.copyRows(Field.QVEL, 1));
        Expect.same("after a mocap pose and a new state", fixture.read(), atRest);
        return "body " + fixture.model.bodies().get(bodies.get(0));
    }
}
