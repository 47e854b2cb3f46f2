package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.EnvState;
import dev.canter.env.Shard;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import java.util.Arrays;

/** Checks the first state of a shard, and an ordinary step. */
final class SteppingRules {
    private SteppingRules() {}

    /** Statement 1: a new shard matches its spec, and starts with finite observations and no results. */
    static String firstState(CheckContext context) {
        ShardRun run = context.open();
        EnvState state = run.env.initialize();
        EnvSpec spec = run.env.spec();
        Expect.equal("the shard that was built", run.env.shard(), new Shard(ROWS, context.options()));
        EnvSpec declared = context.underTest().declaredSpec();
        Expect.equal("the spec of a shard", spec, context.options().applyTo(declared));
        Expect.equal("the space of the observations", state.observations().space(), spec.observations());
        Expect.equal("the step counter", run.env.stepCounter(), 0L);
        Expect.that(state.finalObservations() == null, "there is a final observation at the start", "none");
        for (int group : ValidationRules.floatGroups(spec)) {
            for (float value : state.observations().floats(group)) {
                if (Float.isFinite(value)) continue;
                throw new ViolationException("a first observation is " + value, "finite values");
            }
        }
        for (int row = 0; row < ROWS; row++) {
            Expect.equal("the reward " + run.at(row), state.reward(row), 0f);
            Expect.equal("terminated " + run.at(row), state.terminated(row), false);
            Expect.equal("truncated " + run.at(row), state.truncated(row), false);
            Expect.equal("the step count " + run.at(row), state.steps(row), 0L);
        }
        return "observations " + spec.observations();
    }

    /** Statement 2: stepping a new shard is the same as initialising it and then stepping. */
    static String lazyStart(CheckContext context) {
        context.assumeRepeatable();
        ShardRun eager = context.open();
        Actions first = eager.randomActions();
        eager.step(first);
        ShardRun lazy = context.open();
        lazy.step(first);
        Expect.same("without initialize()", lazy.read(), eager.read());
        Expect.same("without initialize()", lazy.play(3), eager.play(3));
        return "4 steps";
    }

    /** Statement 6: a step advances the simulator, its clock and the counters once. This also measures its speed. */
    static String oneStep(CheckContext context) {
        ShardRun run = context.open();
        double[] time = run.env instanceof SimEnv sim ? BackendFixture.view(sim.backend(), Field.TIME) : new double[0];
        context.measureRunLength(run, () -> {
            long[] counters = run.episodeSteps();
            double[] before = time.clone();
            EnvState state = run.step();
            Expect.equal("the number of advances in a step", run.spy.advances, 1);
            Expect.equal("the step counter", run.env.stepCounter(), (long) run.stepsTaken);
            run.rows().filter(row -> !run.hasEnded(row)).forEach(row -> {
                Expect.equal("the step count " + run.at(row), state.steps(row), counters[row] + 1);
                if (time.length == 0) return;
                double passed = time[row] - before[row];
                double step = ((SimEnv) run.env).controlTimestep();
                boolean oneStep = Math.abs(passed - step) <= 1e-6 * step;
                Expect.that(oneStep, "the clock moved by " + passed + " s " + run.at(row), step + " s");
            });
        });
        return run.stepsTaken + " steps" + (time.length > 0 ? ", with the backend's clock" : "");
    }

    /** Statement 7: a step neither changes the caller's actions nor keeps a reference to them. */
    static String callersActions(CheckContext context) {
        context.assumeRepeatable();
        ShardRun plain = context.open();
        ShardRun overwriting = context.open();
        while (plain.stepsTaken < CheckLimits.MIN_STEPS) {
            Actions kept = plain.randomActions();
            Actions overwritten = overwriting.randomActions();
            plain.step();
            overwriting.step(overwritten);
            Expect.equal("after a step, the caller's continuous part", overwritten.continuous(), kept.continuous());
            Expect.equal("after a step, the caller's discrete part", overwritten.discrete(), kept.discrete());
            Arrays.fill(overwritten.continuous(), Float.NaN);
            Arrays.fill(overwritten.discrete(), -1);
            Expect.same("with the actions overwritten after each step", overwriting.read(), plain.read());
        }
        return plain.stepsTaken + " steps";
    }
}
