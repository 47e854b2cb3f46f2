package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.EnvState;
import dev.canter.env.Step;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Checks what a shard does by itself when the episode of a row ends. */
final class AutoResetRules {
    private AutoResetRules() {}

    /** Two equal shards, of which one resets its rows automatically and the check resets those of the other. */
    private record ShardPair(ShardRun automatic, ShardRun manual) {
        static ShardPair of(CheckContext context) {
            context.assumeRepeatable();
            var pair = new ShardPair(context.open(context.shortEpisodes()), context.open(context.shortEpisodes()));
            pair.manual.env.setAutoReset(false);
            return pair;
        }

        /** Steps both, terminating row 1 in the second step. Returns the rows that ended, for the manual reset. */
        int[] step() {
            int[] forced = automatic.stepsTaken == 1 ? new int[] {1} : new int[0];
            automatic.stepEnding(Step::terminate, forced);
            manual.stepEnding(Step::terminate, forced);
            return manual.ended();
        }
    }

    /** Statement 11: a row that ends reports the old episode's results and the new episode's first observation. */
    static String automaticReset(CheckContext context) {
        ShardPair pair = ShardPair.of(context);
        int endings = 0;
        while (pair.manual.stepsTaken < context.runLength()) {
            int[] ended = pair.step();
            for (int row : ended) {
                ShardRun run = pair.automatic;
                Expect.same("after an automatic reset", List.of(run.results(row)), List.of(pair.manual.results(row)));
                Expect.equal(
                        "the step count of a new episode " + run.at(row),
                        run.env.state().steps(row),
                        0L);
            }
            pair.manual.env.reset(ended);
            Expect.same("after an automatic reset", pair.automatic.observations(), pair.manual.observations());
            endings += ended.length;
        }
        return endings + " endings";
    }

    /** Statement 12: the final observation is what the row would show with automatic reset off. */
    static String finalObservation(CheckContext context) {
        ShardPair pair = ShardPair.of(context);
        int endings = 0;
        while (pair.manual.stepsTaken < context.runLength() / 2) {
            int[] ended = pair.step();
            if (ended.length == 0) continue;
            Observations last = pair.automatic.env.state().finalObservations();
            if (last == null) {
                throw new ViolationException("there is no final observation " + pair.automatic.at(ended[0]), "one");
            }
            Expect.same("before the automatic reset", pair.automatic.observations(last), pair.manual.observations());
            pair.manual.env.reset(ended);
            endings += ended.length;
        }
        return endings + " endings";
    }

    /** Statement 13: a step in which no row ends resets nothing and has no final observation. */
    static String noNeedlessReset(CheckContext context) {
        ShardPair pair = ShardPair.of(context);
        int stepsWithoutEnding = 0;
        while (pair.manual.stepsTaken < CheckLimits.MIN_STEPS) {
            int[] ended = pair.step();
            if (ended.length > 0) {
                pair.manual.env.reset(ended);
                continue;
            }
            stepsWithoutEnding++;
            Observations last = pair.automatic.env.state().finalObservations();
            Expect.that(last == null, "a step with no ending has a final observation", "none");
            Expect.equal("the number of resets in a step with no ending", pair.automatic.spy.resets.size(), 0);
            Expect.same("with automatic reset on and no ending", pair.automatic.read(), pair.manual.read());
        }
        if (stepsWithoutEnding == 0) throw new SkipException("some row ended in every step");
        return stepsWithoutEnding + " steps with no ending";
    }

    /** Statement 14: rows that end together are reset in one call, which leaves the other rows alone. */
    static String oneResetCall(CheckContext context) {
        ShardRun run = context.open(context.stopOnError());
        EnvState state = run.env.initialize();
        int untouchedRows = 0;
        for (int[] forced : new int[][] {{2, 0}, {1}, {2}}) {
            List<RowReading> infoBefore = resetInfo(run);
            run.stepEnding(Step::terminate, forced);
            Expect.equal("the list of the calls that reset rows", run.spy.resets.toArray(), new Object[] {run.ended()});
            List<RowReading> before = run.observations(Objects.requireNonNull(state.finalObservations()));
            untouchedRows += ROWS - run.ended().length;
            String after = "after a reset of rows " + Arrays.toString(run.ended());
            run.rows().filter(row -> !run.hasEnded(row)).forEach(row -> {
                Expect.sameInRow(row, after, run.observations(), before);
                // Only names from before the reset are compared, as the reset may have added others.
                var change = infoBefore.get(row).differenceFrom(resetInfo(run).get(row), "");
                Expect.that(change.isEmpty(), after + ", the reset info has changed " + run.at(row), "no change");
            });
        }
        if (untouchedRows == 0) {
            throw new SkipException("every row ended in every step, so there was no other row to leave alone");
        }
        return "3 steps with forced endings";
    }

    private static List<RowReading> resetInfo(ShardRun run) {
        Map<String, double[]> info = run.env.state().resetInfo();
        return run.rows().mapToObj(row -> run.reading(row).withRowOf(info)).toList();
    }
}
