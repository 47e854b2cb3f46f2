package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.EnvException;
import dev.canter.env.Tap;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Checks that bad actions, controls, rewards and observations are refused, by name and before they do harm. */
final class ValidationRules {
    private static final int ROW = 1;

    private ValidationRules() {}

    static int[] floatGroups(EnvSpec spec) {
        List<Group> groups = spec.observations().groups();
        return IntStream.range(0, groups.size())
                .filter(group -> groups.get(group).type() == ElementType.FLOAT32)
                .toArray();
    }

    /** Statement 19: bad actions are refused, and the run continues as if they had never been given. */
    static String badActions(CheckContext context) {
        context.assumeRepeatable();
        ShardRun run = context.open();
        run.play(2);
        ActionSpace space = run.env.spec().actions();
        var tooLong = new Actions(space, ROWS + 1);
        Expect.illegalArgument("a batch of actions with a row too many", () -> run.step(tooLong));
        var tooWide = new Actions(space.and(space), ROWS);
        Expect.illegalArgument("a batch of actions that is too wide", () -> run.step(tooWide));
        int refusals = 2;
        if (space.continuousWidth() > 0) {
            for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
                Actions actions = run.randomActions();
                actions.continuous()[actions.continuous().length - 1] = bad;
                Expect.refusalOf("action", "an action of " + bad, () -> run.step(actions));
                refusals++;
            }
        }
        if (space.discreteWidth() > 0) {
            for (int bad : new int[] {-1, space.choices().get(space.discreteWidth() - 1)}) {
                Actions actions = run.randomActions();
                actions.discrete()[actions.discrete().length - 1] = bad;
                Expect.refusalOf("action", "the option " + bad, () -> run.step(actions));
                refusals++;
            }
        }
        run.expectUndisturbed("after refused actions");
        return refusals + " refusals";
    }

    /** Statement 20: bad controls are refused before the physics moves. */
    static String badControls(CheckContext context) {
        BackendFixture fixture = BackendFixture.open(context);
        ShardRun run = fixture.run;
        run.step();
        List<RowReading> before = fixture.read();
        List<RowReading> shown = run.read();
        double[] controls = fixture.controls(0);
        Expect.illegalArgument(
                "a control too many", () -> fixture.step(Arrays.copyOf(controls, controls.length + 1), 1));
        if (controls.length > 0) {
            controls[controls.length - 1] = Double.NaN;
            Expect.illegalArgument("a control of NaN, given to the backend,", () -> fixture.step(controls, 1));
            run.spy.inject(new Tap() {
                @Override
                public void controlled(double[] made) {
                    made[made.length - 1] = Double.POSITIVE_INFINITY;
                }
            });
            Expect.refusal(EnvException.class, "an infinite control, made by the task,", run::step);
            Expect.equal("the number of advances under bad controls", run.spy.advances, 0);
            run.spy.inject(Tap.NONE);
        }
        Expect.same("after refused controls", fixture.read(), before);
        Expect.same("after refused controls", run.read(), shown);
        run.step();
        return "at the task and at the backend";
    }

    /** Statement 21: the environment's own values match its spec, and injected bad ones are refused. */
    static String validValues(CheckContext context) {
        int played = context.firstEpisodes().steps();
        context.playLongRun(context.shortEpisodes());
        ShardRun run = context.open(context.stopOnError());
        run.env.initialize();
        run.spy.onNextUpdate((out, results) -> results.apply(ROW).reward(Double.POSITIVE_INFINITY));
        expectRefused(run, "reward", "an infinite reward", run::step);
        int[] groups = floatGroups(run.env.spec());
        for (int group : groups) {
            String field = "observation "
                    + run.env.spec().observations().groups().get(group).name();
            run.spy.onNextUpdate((out, results) -> putNan(out, group, ROW));
            expectRefused(run, field, "NaN in " + field, run::step);
            run.spy.inject(new Tap() {
                @Override
                public void reset(int[] rows, int count, Observations out) {
                    putNan(out, group, ROW);
                }
            });
            expectRefused(run, field, "NaN in " + field + " after a reset", run.env::reset);
        }
        int mismatches =
                MismatchedObservation.checkAll(run.env.spec(), run.env.state().observations());
        context.assumeEnding();
        return "its own values over " + played + " steps, to the end of an episode, and "
                + (1 + 2 * groups.length + mismatches) + " that were spoiled";
    }

    private static void putNan(Observations out, int group, int row) {
        out.floats(group)[(row + 1) * out.width(group) - 1] = Float.NaN;
    }

    private static void expectRefused(ShardRun run, String field, String what, Runnable call) {
        EnvException refusal = Expect.refusalOf(field, what, call);
        Expect.equal("the row that is named for " + what, refusal.row().orElse(EnvException.NO_ROW), ROW);
        Expect.equal("the step counter after " + what, run.env.stepCounter(), 0L);
        run.spy.inject(Tap.NONE);
        run.env.reset();
    }

    /** Statement 22: after a step has failed, further steps are refused until a full reset. */
    static String afterFailure(CheckContext context) {
        ShardRun run = context.open(context.stopOnError());
        run.step();
        run.spy.onNextUpdate((out, results) -> results.apply(ROW).reward(Double.NaN));
        expectFaulted(run, "reward");
        run.spy.failAdvances();
        expectFaulted(run, "advance()");
        return "a bad reward, and an exception in the simulator";
    }

    private static void expectFaulted(ShardRun run, String field) {
        Actions actions = run.randomActions();
        Expect.refusalOf(field, "a step with a fault in " + field, () -> run.step(actions));
        run.spy.inject(Tap.NONE);
        Expect.illegalState("a step after a failure", () -> run.step(actions));
        Expect.illegalState("a partial reset after a failure", () -> run.env.reset(ROW));
        run.env.reset();
        run.play(2);
    }
}
