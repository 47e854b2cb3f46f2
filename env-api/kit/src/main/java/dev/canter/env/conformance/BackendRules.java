package dev.canter.env.conformance;

import dev.canter.env.sim.Capabilities;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a backend declares, and how its state is set. */
final class BackendRules {
    private static final Set<Capability> ESSENTIAL = EnumSet.of(Capability.STEPPING, Capability.SELECTED_RESET);

    static final List<Rule> RULES = List.of(
            new Rule(
                    24,
                    "Capabilities",
                    "Capabilities that contradict each other cannot be built, an undeclared view is refused, and so is"
                            + " a backend that cannot step or reset, before any physics runs.",
                    "Declare STEPPING and SELECTED_RESET, give the model a default for every declared parameter, and"
                            + " throw UnsupportedOperationException for what is not declared.",
                    BackendRules::capabilities),
            new Rule(
                    25,
                    "Setting the state",
                    "A state set in unsorted rows shows in those rows at once, sensors included and at time 0, and an"
                            + " empty selection changes nothing.",
                    "Have the engine's reset write every view of its row from the new positions and velocities, and of"
                            + " no other row, without stepping.",
                    BackendRules::settingState),
            new Rule(
                    26,
                    "No memory",
                    "The same state and controls give the same motion, whatever the row did before.",
                    "Have the engine's reset clear all that it keeps for a row, such as a solver's warm start,"
                            + " activations and contacts.",
                    BackendRules::noMemory),
            new Rule(
                    36,
                    "Mocap",
                    "A mocap pose changes only the chosen rows and no joint, and setting a row's state brings back its"
                            + " default poses.",
                    "Have the engine's refresh write only its row's derived views, and take mocap poses from SimData"
                            + " and not from a copy.",
                    BackendRules::mocap));

    private BackendRules() {}

    private static String capabilities(CheckContext trial) {
        Run run = trial.open();
        if (!(run.env instanceof SimEnv env)) throw new Skip("the environment has no physics backend");
        SimBackend backend = env.backend();
        Capabilities declared = backend.capabilities();
        Expect.that(
                declared.features().containsAll(ESSENTIAL),
                "the backend declares " + new TreeSet<>(declared.features()),
                "at least " + ESSENTIAL);
        Expect.refusal(
                IllegalArgumentException.class,
                "SELECTED_RESET with no field",
                () -> new Capabilities(declared.features(), Set.of(), declared.parameters()));
        Expect.refusal(
                IllegalArgumentException.class,
                "FORCES without STEPPING",
                () -> new Capabilities(Set.of(Capability.FORCES), Set.of(), Set.of()));
        for (PhysicsParameter parameter : declared.parameters()) {
            Expect.equal(
                    "the number of the model's defaults for " + parameter,
                    backend.model()
                            .defaults()
                            .getOrDefault(parameter, List.of())
                            .size(),
                    parameter.width(backend.model()));
        }
        for (Field field : Field.values()) {
            if (declared.fields().contains(field)) continue;
            Expect.refusal(
                    UnsupportedOperationException.class,
                    "a view of the undeclared " + field,
                    () -> backend.view(field));
        }
        for (Capability lacking : ESSENTIAL) MissingCapabilityEnv.requireRefused(env, lacking);
        return declared.features().size() + " capabilities of " + backend.type();
    }

    private static String settingState(CheckContext trial) {
        BackendFixture source = BackendFixture.twin(trial);
        source.play(0, 3);
        BackendFixture bench = BackendFixture.twin(trial);
        bench.play(10, 2);
        List<Reading> before = bench.read();
        bench.backend.setState(new int[0], new double[0], new double[0]);
        Expect.same("after setting the state of no row", bench.read(), before);

        int[] rows = {2, 0};
        bench.backend.setState(rows, source.of(Field.QPOS, rows), source.of(Field.QVEL, rows));
        Expect.same(
                "after setting the state of rows 2 and 0", Reading.ofRow(bench.read(), 1), Reading.ofRow(before, 1));
        for (Field field : List.of(Field.QPOS, Field.QVEL)) {
            // An engine may normalise a quaternion once more.
            PhysicsRules.requireClose(
                    "after setting it, " + field, bench.of(field, rows), source.of(field, rows), 1e-12);
        }
        for (double time : bench.of(Field.TIME, rows)) Expect.equal("the time of a row that was set", time, 0.0);

        // Views that are left over from before differ between two benches with different pasts.
        boolean[] mask = {true, false, true};
        source.backend.setState(mask, source.all(Field.QPOS), source.all(Field.QVEL));
        Expect.same(
                "after setting one state in rows with different pasts",
                Reading.withoutRow(bench.read(), 1),
                Reading.withoutRow(source.read(), 1));
        return "by rows and by mask";
    }

    private static String noMemory(CheckContext trial) {
        BackendFixture fresh = BackendFixture.twin(trial);
        BackendFixture used = BackendFixture.twin(trial);
        used.play(100, CheckLimits.FEWEST_STEPS);
        used.needsMotionFrom(fresh.all(Field.QPOS));
        if (used.has(Capability.FORCES)) used.backend.stageWrench(0, used.model.base(), DisturbanceRules.wrench());
        used.setStateTo(fresh);
        fresh.setStateTo(fresh);
        Expect.same("from a state that was set after other steps", used.play(0, 5), fresh.play(0, 5));
        return "5 steps after two pasts";
    }

    private static String mocap(CheckContext trial) {
        BackendFixture bench = BackendFixture.twin(trial);
        double[] pose = {0.125, -0.25, 0.5, 0, 1, 0, 0};
        int[] row = {1};
        bench.require(Capability.MOCAP, () -> bench.backend.setMocap(0, row, pose));
        List<Integer> bodies = bench.model.mocapBodies();
        if (bodies.isEmpty()) throw new Skip("the model has no mocap body");
        BackendFixture start = BackendFixture.twin(trial);
        bench.setStateTo(start);
        List<Reading> atRest = bench.read();
        double[] qpos = bench.all(Field.QPOS);
        double[] qvel = bench.all(Field.QVEL);
        bench.backend.setMocap(bodies.getFirst(), row, pose);
        Expect.same("after a mocap pose in row 1", Reading.withoutRow(bench.read(), 1), Reading.withoutRow(atRest, 1));
        Expect.equal("after a mocap pose, QPOS", bench.all(Field.QPOS), qpos);
        Expect.equal("after a mocap pose, QVEL", bench.all(Field.QVEL), qvel);
        double[] position = Arrays.copyOf(pose, 3);
        double[] shown = bench.of(Field.MOCAP, 1);
        if (shown.length > 0) Expect.equal("the mocap position that was set", Arrays.copyOf(shown, 3), position);
        bench.tracked.ifPresent(tracked -> {
            int at = 3 * (tracked.bodies().length + bodies.getFirst());
            PhysicsRules.requireClose(
                    "the tracked position of a mocap body",
                    Arrays.copyOfRange(tracked.positions(), at, at + 3),
                    position,
                    1e-9);
        });
        bench.backend.setState(row, start.of(Field.QPOS, 1), start.of(Field.QVEL, 1));
        Expect.same("after a mocap pose and a new state", bench.read(), atRest);
        return "body " + bench.model.bodies().get(bodies.getFirst());
    }
}
