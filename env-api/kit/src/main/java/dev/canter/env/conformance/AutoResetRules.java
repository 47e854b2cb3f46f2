package dev.canter.env.conformance;

import dev.canter.env.EnvState;
import dev.canter.env.Step;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What happens to a row whose episode ends. */
final class AutoResetRules {
    static final List<Rule> RULES = List.of(
            new Rule(
                    11,
                    "Automatic reset",
                    "A row that ends shows the old episode's reward and flags, a counter of 0 and the new episode's"
                            + " first observation.",
                    "Report no reward, flag or duration while rows are reset.",
                    AutoResetRules::automaticReset),
            new Rule(
                    12,
                    "Final observation",
                    "The final observation is, in every group, what the row would show with automatic reset off.",
                    Rule.LIFECYCLE,
                    AutoResetRules::finalObservation),
            new Rule(
                    13,
                    "No needless reset",
                    "A step in which no row ends has no final observation, resets nothing and draws nothing for a"
                            + " reset.",
                    Rule.LIFECYCLE,
                    AutoResetRules::noNeedlessReset),
            new Rule(
                    14,
                    "One reset call",
                    "Rows that end together are reset in one call, in ascending order, which changes no other row's"
                            + " observation or reset info.",
                    "In resetRows, write observations and info only for the first `count` entries of `rows`, and leave"
                            + " that array alone.",
                    AutoResetRules::oneResetCall),
            new Rule(
                    15,
                    "Manual reset",
                    "With automatic reset off, no step is taken past an ending until that row is reset, which clears"
                            + " its flags.",
                    "Report no reward, flag or duration while rows are reset.",
                    AutoResetRules::manualReset));

    private AutoResetRules() {}

    /** A shard that resets itself beside one that is reset by hand, through endings of every kind. */
    private record Pair(Run automatic, Run manual) {
        static Pair of(CheckContext trial) {
            trial.needsTwins();
            var pair = new Pair(trial.open(trial.shortEpisodes()), trial.open(trial.shortEpisodes()));
            pair.manual.env.setAutoReset(false);
            return pair;
        }

        /** Returns the rows that ended, which the manual shard has yet to reset. */
        int[] step() {
            int[] forced = automatic.tick == 1 ? new int[] {1} : new int[0];
            automatic.stepEnding(Step::terminate, forced);
            manual.stepEnding(Step::terminate, forced);
            return manual.ended();
        }
    }

    private static String automaticReset(CheckContext trial) {
        Pair pair = Pair.of(trial);
        int endings = 0;
        while (pair.manual.tick < trial.steps()) {
            int[] ended = pair.step();
            for (int row : ended) {
                Expect.same(
                        "after an automatic reset",
                        List.of(pair.automatic.results(row)),
                        List.of(pair.manual.results(row)));
                Expect.equal(
                        "the step count of a new episode " + pair.automatic.at(row),
                        pair.automatic.env.state().steps(row),
                        0L);
            }
            pair.manual.env.reset(ended);
            Expect.same("after an automatic reset", pair.automatic.observed(), pair.manual.observed());
            endings += ended.length;
        }
        return endings + " endings";
    }

    private static String finalObservation(CheckContext trial) {
        Pair pair = Pair.of(trial);
        int endings = 0;
        while (pair.manual.tick < trial.steps() / 2) {
            int[] ended = pair.step();
            if (ended.length == 0) continue;
            Observations last = pair.automatic.env.state().finalObservations();
            if (last == null) {
                throw new Violation("there is no final observation " + pair.automatic.at(ended[0]), "one");
            }
            Expect.same("before the automatic reset", pair.automatic.observed(last), pair.manual.observed());
            pair.manual.env.reset(ended);
            endings += ended.length;
        }
        return endings + " endings";
    }

    private static String noNeedlessReset(CheckContext trial) {
        Pair pair = Pair.of(trial);
        int quiet = 0;
        while (pair.manual.tick < CheckLimits.FEWEST_STEPS) {
            int[] ended = pair.step();
            if (ended.length > 0) {
                pair.manual.env.reset(ended);
                continue;
            }
            quiet++;
            Expect.that(
                    pair.automatic.env.state().finalObservations() == null,
                    "a step with no ending has a final observation",
                    "none");
            Expect.equal("the number of resets in a step with no ending", pair.automatic.spy.resets.size(), 0);
            Expect.same("with automatic reset on and no ending", pair.automatic.read(), pair.manual.read());
        }
        if (quiet == 0) throw new Skip("some row ended in every step");
        return quiet + " steps with no ending";
    }

    private static String oneResetCall(CheckContext trial) {
        Run run = trial.open(trial.strict());
        EnvState state = run.env.initialize();
        int spared = 0;
        for (int[] forced : new int[][] {{2, 0}, {1}, {2}}) {
            List<Reading> infoBefore = info(run);
            run.stepEnding(Step::terminate, forced);
            Expect.equal("the list of the calls that reset rows", run.spy.resets.toArray(), new Object[] {run.ended()});
            List<Reading> before = run.observed(Objects.requireNonNull(state.finalObservations()));
            spared += CheckContext.ROWS - run.ended().length;
            String after = "after a reset of rows " + Arrays.toString(run.ended());
            run.rows().filter(row -> !run.hasEnded(row)).forEach(row -> {
                Expect.same(after, Reading.ofRow(run.observed(), row), Reading.ofRow(before, row));
                // A name that this reset gave for the first time has nothing to be compared with.
                Expect.that(
                        infoBefore
                                .get(row)
                                .differenceFrom(info(run).get(row), "")
                                .isEmpty(),
                        after + ", the reset info has changed " + run.at(row),
                        "no change");
            });
        }
        if (spared == 0) throw new Skip("every row ended in every step, so there was no other row to leave alone");
        return "3 steps with forced endings";
    }

    private static List<Reading> info(Run run) {
        return run.rows()
                .mapToObj(row -> {
                    Reading reading = run.reading(row);
                    run.env
                            .state()
                            .resetInfo()
                            .forEach((name, values) -> reading.with(name, values, row, CheckContext.ROWS));
                    return reading;
                })
                .toList();
    }

    private static String manualReset(CheckContext trial) {
        Run run = trial.open();
        run.env.setAutoReset(false);
        EnvState state = run.stepEnding(Step::terminate, 1);
        Expect.that(
                state.finalObservations() == null, "with automatic reset off, there is a final observation", "none");
        List<Reading> before = run.read();
        Expect.refusal(IllegalStateException.class, "a step past an ending", run::step);
        Expect.same("after a refused step", run.read(), before);
        int[] ended = run.ended();
        run.env.reset(ended);
        for (int row : ended) {
            Expect.equal("after a reset, terminated " + run.at(row), state.terminated(row), false);
            Expect.equal("after a reset, truncated " + run.at(row), state.truncated(row), false);
        }
        run.step();
        return "a forced ending";
    }
}
