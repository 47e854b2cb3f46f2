package dev.canter.env.conformance;

import dev.canter.env.EnvState;
import dev.canter.env.Shard;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import java.util.Arrays;
import java.util.List;

/** Starting, and the plain step. */
final class SteppingRules {
    static final List<Rule> RULES = List.of(
            new Rule(
                    1,
                    "First state",
                    "A new shard starts with the groups of its spec, finite values, zero rewards and counters, no flag"
                            + " and no final observation.",
                    "Let the constructor and reset succeed, put every declared group with finite values, report no"
                            + " result during a reset, and have the factory's spec() return that of its shards.",
                    SteppingRules::firstState),
            new Rule(
                    2,
                    "Lazy start",
                    "Stepping a new shard is the same as initialising it and then stepping.",
                    Rule.LIFECYCLE,
                    SteppingRules::lazyStart),
            new Rule(
                    6,
                    "One step",
                    "A step returns, advances the simulator once and its clock by one control step, and adds 1 to the"
                            + " counters.",
                    "Let step accept every legal action. An engine adds its timestep to Field.TIME in each substep,"
                            + " and a task never steps its backend itself.",
                    SteppingRules::oneStep),
            new Rule(
                    7,
                    "Caller's actions",
                    "A step leaves the caller's actions as they were, and changing them afterwards has no effect.",
                    Rule.LIFECYCLE,
                    SteppingRules::callersActions));

    private SteppingRules() {}

    private static String firstState(CheckContext trial) {
        Run run = trial.open();
        EnvState state = run.env.initialize();
        EnvSpec spec = run.env.spec();
        Expect.equal("the shard that was built", run.env.shard(), new Shard(CheckContext.ROWS, trial.options()));
        Expect.equal(
                "the spec of a shard",
                spec,
                trial.options().applyTo(trial.subject().declaredSpec()));
        Expect.equal("the space of the observations", state.observations().space(), spec.observations());
        Expect.equal("the step counter", run.env.stepCounter(), 0L);
        Expect.that(state.finalObservations() == null, "there is a final observation at the start", "none");
        for (int group : ValidationRules.floatGroups(spec)) {
            for (float value : state.observations().floats(group)) {
                if (!Float.isFinite(value)) throw new Violation("a first observation is " + value, "finite values");
            }
        }
        for (int row = 0; row < CheckContext.ROWS; row++) {
            Expect.equal("the reward " + run.at(row), state.reward(row), 0f);
            Expect.equal("terminated " + run.at(row), state.terminated(row), false);
            Expect.equal("truncated " + run.at(row), state.truncated(row), false);
            Expect.equal("the step count " + run.at(row), state.steps(row), 0L);
        }
        return "observations " + spec.observations();
    }

    private static String lazyStart(CheckContext trial) {
        trial.needsTwins();
        Run eager = trial.open();
        Actions first = eager.choose();
        eager.step(first);
        Run lazy = trial.open();
        lazy.step(first);
        Expect.same("without initialize()", lazy.read(), eager.read());
        Expect.same("without initialize()", lazy.play(3), eager.play(3));
        return "4 steps";
    }

    private static String oneStep(CheckContext trial) {
        Run run = trial.open();
        double[] time = run.env instanceof SimEnv sim ? BackendFixture.view(sim.backend(), Field.TIME) : new double[0];
        trial.pace(run, _ -> {
            long[] counters = run.counters();
            double[] before = time.clone();
            EnvState state = run.step();
            Expect.equal("the number of advances in a step", run.spy.advances, 1);
            Expect.equal("the step counter", run.env.stepCounter(), (long) run.tick);
            run.rows().filter(row -> !run.hasEnded(row)).forEach(row -> {
                Expect.equal("the step count " + run.at(row), state.steps(row), counters[row] + 1);
                if (time.length == 0) return;
                double passed = time[row] - before[row];
                double step = ((SimEnv) run.env).controlTimestep();
                Expect.that(
                        Math.abs(passed - step) <= 1e-6 * step,
                        "the clock moved by " + passed + " s " + run.at(row),
                        step + " s");
            });
        });
        return run.tick + " steps" + (time.length > 0 ? ", with the backend's clock" : "");
    }

    private static String callersActions(CheckContext trial) {
        trial.needsTwins();
        Run plain = trial.open();
        Run scribbled = trial.open();
        while (plain.tick < CheckLimits.FEWEST_STEPS) {
            Actions kept = plain.choose();
            Actions spoiled = scribbled.choose();
            plain.step();
            scribbled.step(spoiled);
            Expect.equal("after a step, the caller's continuous part", spoiled.continuous(), kept.continuous());
            Expect.equal("after a step, the caller's discrete part", spoiled.discrete(), kept.discrete());
            Arrays.fill(spoiled.continuous(), Float.NaN);
            Arrays.fill(spoiled.discrete(), -1);
            Expect.same("with the actions overwritten after each step", scribbled.read(), plain.read());
        }
        return plain.tick + " steps";
    }
}
