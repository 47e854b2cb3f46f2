package dev.canter.env.conformance;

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

/** Bad values are refused, by name and at the right moment. */
final class ValidationRules {
    private static final int ROW = 1;

    static final List<Rule> RULES = List.of(
            new Rule(
                    19,
                    "Bad actions",
                    "Actions of the wrong shape, out of range or not finite are refused, and the run goes on as if it"
                            + " had never seen them.",
                    Rule.LIFECYCLE,
                    ValidationRules::badActions),
            new Rule(
                    20,
                    "Bad controls",
                    "Controls of the wrong shape or not finite are refused before the physics moves.",
                    "Do not move the backend in control(). A SimBackend of your own must check its controls before it"
                            + " uses any; SimBackend.of does so for an engine.",
                    ValidationRules::badControls),
            new Rule(
                    21,
                    "Valid values",
                    "The environment's values keep to its spec, and a missing, unknown, misshapen or non-finite one is"
                            + " refused by name, uncounted, after a step or a reset.",
                    "Mend the value that is named: put every declared group each time, with finite values and a legal"
                            + " option for every decision. Where rare bad steps are expected, check with"
                            + " env.on_error=reset.",
                    ValidationRules::validValues),
            new Rule(
                    22,
                    "After a failure",
                    "Once a step has failed with the simulator in motion, steps are refused until a full reset, which"
                            + " mends it.",
                    "Let reset start afresh from any state, also from a step that was broken off.",
                    ValidationRules::afterFailure));

    private ValidationRules() {}

    static int[] floatGroups(EnvSpec spec) {
        List<Group> groups = spec.observations().groups();
        return IntStream.range(0, groups.size())
                .filter(group -> groups.get(group).type() == ElementType.FLOAT32)
                .toArray();
    }

    private static String badActions(CheckContext trial) {
        trial.needsTwins();
        Run run = trial.open();
        run.play(2);
        ActionSpace space = run.env.spec().actions();
        Expect.refusal(
                IllegalArgumentException.class,
                "a batch of actions with a row too many",
                () -> run.step(new Actions(space, CheckContext.ROWS + 1)));
        Expect.refusal(
                IllegalArgumentException.class,
                "a batch of actions that is too wide",
                () -> run.step(new Actions(space.and(space), CheckContext.ROWS)));
        int refusals = 2;
        for (float bad :
                space.continuousWidth() == 0 ? new float[0] : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
            Actions actions = run.choose();
            actions.continuous()[actions.continuous().length - 1] = bad;
            Expect.refusalOf("action", "an action of " + bad, () -> run.step(actions));
            refusals++;
        }
        for (int bad : space.discreteWidth() == 0
                ? new int[0]
                : new int[] {-1, space.choices().getLast()}) {
            Actions actions = run.choose();
            actions.discrete()[actions.discrete().length - 1] = bad;
            Expect.refusalOf("action", "the option " + bad, () -> run.step(actions));
            refusals++;
        }
        Run twin = trial.open();
        twin.play(2);
        Expect.same("after refused actions", run.play(3), twin.play(3));
        return refusals + " refusals";
    }

    private static String badControls(CheckContext trial) {
        BackendFixture bench = BackendFixture.open(trial);
        Run run = bench.run;
        run.step();
        List<Reading> before = bench.read();
        List<Reading> shown = run.read();
        double[] controls = bench.controls(0);
        Expect.refusal(
                IllegalArgumentException.class,
                "a control too many",
                () -> bench.step(Arrays.copyOf(controls, controls.length + 1), 1));
        if (controls.length > 0) {
            controls[controls.length - 1] = Double.NaN;
            Expect.refusal(
                    IllegalArgumentException.class,
                    "a control of NaN, given to the backend,",
                    () -> bench.step(controls, 1));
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
        Expect.same("after refused controls", bench.read(), before);
        Expect.same("after refused controls", run.read(), shown);
        run.step();
        return "at the task and at the backend";
    }

    private static String validValues(CheckContext trial) {
        int played = trial.firstEpisodes().steps();
        trial.record(trial.shortEpisodes());
        Run run = trial.open(trial.strict());
        run.env.initialize();
        run.spy.onNextUpdate((_, results) -> results.apply(ROW).reward(Double.POSITIVE_INFINITY));
        requireRefused(run, "reward", "an infinite reward", run::step);
        int[] groups = floatGroups(run.env.spec());
        for (int group : groups) {
            String field = "observation "
                    + run.env.spec().observations().groups().get(group).name();
            run.spy.onNextUpdate((out, _) -> spoil(out, group, ROW));
            requireRefused(run, field, "NaN in " + field, run::step);
            run.spy.inject(new Tap() {
                @Override
                public void reset(int[] rows, int count, Observations out) {
                    spoil(out, group, ROW);
                }
            });
            requireRefused(run, field, "NaN in " + field + " after a reset", run.env::reset);
        }
        int misfits =
                MismatchedObservation.checkAll(run.env.spec(), run.env.state().observations());
        trial.needsEnding();
        return "its own values over " + played + " steps, to the end of an episode, and "
                + (1 + 2 * groups.length + misfits) + " that were spoiled";
    }

    static void spoil(Observations out, int group, int row) {
        out.floats(group)[(row + 1) * out.width(group) - 1] = Float.NaN;
    }

    private static void requireRefused(Run run, String field, String what, Runnable call) {
        EnvException refusal = Expect.refusalOf(field, what, call);
        Expect.equal("the row that is named for " + what, refusal.row().orElse(EnvException.NO_ROW), ROW);
        Expect.equal("the step counter after " + what, run.env.stepCounter(), 0L);
        run.spy.inject(Tap.NONE);

        run.env.reset();
    }

    private static String afterFailure(CheckContext trial) {
        Run run = trial.open(trial.strict());
        run.step();
        run.spy.onNextUpdate((_, results) -> results.apply(ROW).reward(Double.NaN));
        requireFaulted(run, "reward");
        run.spy.failAdvances();
        requireFaulted(run, "advance()");
        return "a bad reward, and an exception in the simulator";
    }

    private static void requireFaulted(Run run, String field) {
        Actions actions = run.choose();
        Expect.refusalOf(field, "a step with a fault in " + field, () -> run.step(actions));
        run.spy.inject(Tap.NONE);
        Expect.refusal(IllegalStateException.class, "a step after a failure", () -> run.step(actions));
        Expect.refusal(IllegalStateException.class, "a partial reset after a failure", () -> run.env.reset(ROW));
        run.env.reset();
        run.play(2);
    }
}
