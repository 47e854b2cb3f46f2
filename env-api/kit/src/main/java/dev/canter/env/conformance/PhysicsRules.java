package dev.canter.env.conformance;

import dev.canter.env.Step;
import dev.canter.env.sim.Capability;
import dev.canter.env.sim.Completion;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SubstepControl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Checks what a step of a physics backend computes and returns. */
final class PhysicsRules {
    private static final int SUBSTEPS = 4;

    private PhysicsRules() {}

    /** Statement 27: one step of n substeps equals n steps of one substep. */
    static String substeps(CheckContext context) {
        BackendFixture whole = BackendFixture.forComparison(context);
        BackendFixture parts = BackendFixture.forComparison(context);
        double[] start = whole.copy(Field.QPOS);
        for (int round = 0; round < 3; round++) {
            whole.step(whole.controls(round), SUBSTEPS);
            for (int i = 0; i < SUBSTEPS; i++) parts.step(parts.controls(round), 1);
            Expect.same("with " + SUBSTEPS + " substeps at once and not one by one", whole.read(), parts.read());
        }
        whole.assumeMotionSince(start);
        List<Integer> calls = new ArrayList<>();
        double[] chosen = whole.controls(3);
        SubstepControl control = (substep, controls, wrenches) -> {
            calls.add(substep);
            System.arraycopy(chosen, 0, controls, 0, chosen.length);
        };
        if (!parts.declaresOrRefuses(Capability.SUBSTEP_CONTROL, () -> parts.backend.setSubstepControl(control))) {
            return "3 steps; SUBSTEP_CONTROL is not declared, and is refused";
        }
        parts.backend.setSubstepControl(control);
        parts.step(parts.controls(4), SUBSTEPS);
        whole.step(chosen, SUBSTEPS);
        List<Integer> expected = IntStream.range(0, SUBSTEPS).boxed().toList();
        Expect.equal("the list of substeps that were controlled", calls, expected);
        Expect.same("with controls that are set between substeps", parts.read(), whole.read());
        return "3 steps, and one under a control between substeps";
    }

    /** Statement 28: after a step, the tracked views equal those of a second backend that is set to the same state. */
    static String trackedBodies(CheckContext context) {
        BackendFixture moving = BackendFixture.forComparison(context);
        moving.assumeDeclared(Capability.TRACKED_BODIES, () -> moving.backend.track(0));
        BackendFixture posed = BackendFixture.forComparison(context);
        if (moving.tracked.isEmpty() || posed.tracked.isEmpty()) {
            throw new SkipException("not checked: the task materialises its backend before the kit can track bodies");
        }
        // This resets the mocap poses to their defaults, which the second backend will have too.
        moving.setStateTo(moving);
        double[] start = moving.copy(Field.QPOS);
        Map<String, double[]> expected = BackendFixture.trackedViews(posed.tracked.get());
        double[] quaternions = moving.tracked.get().quaternions();
        for (int round = 0; round < 5; round++) {
            moving.play(round, 1);
            for (int at = 0; at < quaternions.length; at += 4) {
                double length = Math.sqrt(
                        Arrays.stream(quaternions, at, at + 4).map(x -> x * x).sum());
                int body = at / 4 % moving.model.bodies().size();
                String seen = "the quaternion of body " + body + " has length " + length;
                Expect.that(Math.abs(length - 1) <= 1e-5, seen, "1");
            }
            posed.setStateTo(moving);
            BackendFixture.trackedViews(moving.tracked.get())
                    .forEach((name, seen) -> Expect.close(
                            "after a step, " + name, seen, Objects.requireNonNull(expected.get(name)), 1e-6));
        }
        moving.assumeMotionSince(start);
        return moving.model.bodies().size() + " bodies over 5 steps";
    }

    /** Statement 31: an asynchronous backend publishes a new token for each step that succeeds, and others none. */
    static String completionTokens(CheckContext context) {
        BackendFixture fixture = BackendFixture.open(context);
        ShardRun run = fixture.run;
        var env = (SimEnv) run.env;
        boolean declared = fixture.has(Capability.COMPLETION_TOKENS);
        Expect.equal("producesCompletions()", env.producesCompletions(), declared);
        Expect.equal("whether a reset leaves a token", env.completion().isPresent(), false);
        List<Completion> tokens = new ArrayList<>();
        List<Long> sequences = new ArrayList<>();
        while (run.stepsTaken < 4) {
            run.stepEnding(Step::terminate, run.stepsTaken == 2 ? new int[] {1} : new int[0]);
            Optional<Completion> completion = env.completion();
            Expect.equal("whether step " + run.stepsTaken + " leaves a token", completion.isPresent(), declared);
            completion.ifPresent(token -> {
                token.waitBeforeRead();
                tokens.add(token);
                sequences.add(token.sequence());
            });
        }
        Expect.equal("the list of the tokens' numbers", sequences, List.copyOf(new TreeSet<>(sequences)));
        List<Long> later = tokens.stream().map(Completion::sequence).toList();
        Expect.equal("later on, the list of the same tokens' numbers", later, sequences);
        // A substep control can throw from inside the backend, and so on the thread of an asynchronous one.
        if (fixture.has(Capability.SUBSTEP_CONTROL)) {
            fixture.backend.setSubstepControl((substep, controls, wrenches) -> {
                throw HookSpy.injectedFailure();
            });
        } else {
            run.spy.failAdvances();
        }
        Expect.refusalOf("advance()", "a step whose physics throws", run::step);
        Expect.equal(
                "whether a step that failed leaves a token", env.completion().isPresent(), false);
        return declared ? "asynchronous: a token for each of 4 steps" : "synchronous: no token in 4 steps";
    }
}
