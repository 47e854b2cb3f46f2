package dev.canter.env.conformance;

import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SubstepControl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What a step of a backend computes. */
final class PhysicsRules {
    private static final int SUBSTEPS = 4;

    static final List<Rule> RULES = List.of(
            new Rule(
                    27,
                    "Substeps",
                    "One step of n substeps equals n steps of one, and a control between substeps is called n times.",
                    "Do in each substep all that a step of one would do: compute forces anew, and integrate by the"
                            + " model's timestep.",
                    PhysicsRules::substeps),
            new Rule(
                    28,
                    "Tracked bodies",
                    "After a step, tracked bodies are where the positions and velocities put them, with quaternions of"
                            + " length 1.",
                    "Compute the tracked views after the last substep's integration, from the final state.",
                    PhysicsRules::trackedBodies));

    private PhysicsRules() {}

    static void requireClose(String what, double[] seen, double[] expected, double tolerance) {
        Expect.equal("the length of " + what, seen.length, expected.length);
        for (int i = 0; i < seen.length; i++) {
            if (Math.abs(seen[i] - expected[i]) <= tolerance * Math.max(1, Math.abs(expected[i]))) continue;
            throw new Violation(what + "[" + i + "] is " + seen[i], expected[i] + ", within " + tolerance);
        }
    }

    private static String substeps(CheckContext trial) {
        BackendFixture whole = BackendFixture.twin(trial);
        BackendFixture parts = BackendFixture.twin(trial);
        double[] start = whole.all(Field.QPOS);
        for (int round = 0; round < 3; round++) {
            whole.step(whole.controls(round), SUBSTEPS);
            for (int i = 0; i < SUBSTEPS; i++) parts.step(parts.controls(round), 1);
            Expect.same("with " + SUBSTEPS + " substeps at once and not one by one", whole.read(), parts.read());
        }
        whole.needsMotionFrom(start);
        List<Integer> calls = new ArrayList<>();
        double[] chosen = whole.controls(3);
        SubstepControl control = (substep, controls, _) -> {
            calls.add(substep);
            System.arraycopy(chosen, 0, controls, 0, chosen.length);
        };
        if (!parts.offers(Capability.SUBSTEP_CONTROL, () -> parts.backend.setSubstepControl(control))) {
            return "3 steps; SUBSTEP_CONTROL is not declared, and is refused";
        }
        parts.backend.setSubstepControl(control);
        parts.step(parts.controls(4), SUBSTEPS);
        whole.step(chosen, SUBSTEPS);
        Expect.equal(
                "the list of substeps that were controlled",
                calls,
                IntStream.range(0, SUBSTEPS).boxed().toList());
        Expect.same("with controls that are set between substeps", parts.read(), whole.read());
        return "3 steps, and one under a control between substeps";
    }

    private static String trackedBodies(CheckContext trial) {
        BackendFixture moving = BackendFixture.twin(trial);
        moving.require(Capability.TRACKED_BODIES, () -> moving.backend.track(0));
        BackendFixture posed = BackendFixture.twin(trial);
        if (moving.tracked.isEmpty() || posed.tracked.isEmpty()) {
            throw new Skip("not checked: the task materialises its backend before the kit can track bodies");
        }
        // Both then have the default mocap poses.
        moving.setStateTo(moving);
        double[] start = moving.all(Field.QPOS);
        Map<String, double[]> expected = BackendFixture.parts(posed.tracked.get());
        double[] quaternions = moving.tracked.get().quaternions();
        for (int round = 0; round < 5; round++) {
            moving.play(round, 1);
            for (int at = 0; at < quaternions.length; at += 4) {
                double length = Math.sqrt(Arrays.stream(quaternions, at, at + 4)
                        .map(part -> part * part)
                        .sum());
                Expect.that(
                        Math.abs(length - 1) <= 1e-5,
                        "the quaternion of body "
                                + at / 4 % moving.model.bodies().size() + " has length " + length,
                        "1");
            }
            posed.setStateTo(moving);
            BackendFixture.parts(moving.tracked.get())
                    .forEach((name, seen) -> requireClose(
                            "after a step, " + name, seen, Objects.requireNonNull(expected.get(name)), 1e-6));
        }
        moving.needsMotionFrom(start);
        return moving.model.bodies().size() + " bodies over 5 steps";
    }
}
