package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.env.EnvState;
import dev.canter.env.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks the resets that a caller asks for. */
final class ResetRules {
    private static final int EPISODE = 7;

    private ResetRules() {}

    /** Statement 15: with automatic reset off, a row that ended must be reset before the next step. */
    static String manualReset(CheckContext context) {
        ShardRun run = context.open();
        run.env.setAutoReset(false);
        EnvState state = run.stepEnding(Step::terminate, 1);
        Expect.that(
                state.finalObservations() == null, "with automatic reset off, there is a final observation", "none");
        List<RowReading> before = run.read();
        Expect.illegalState("a step past an ending", run::step);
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

    /** Statement 16: a numbered episode is the same in any row, whatever that row played before. */
    static String cleanReset(CheckContext context) {
        expectOtherRowsUnchanged(context);
        context.assumeRepeatable();
        int steps = context.runLengthPastEndings();
        List<RowReading> fresh = playEpisode(context.open(), 0, steps);
        ShardRun used = context.open();
        used.useOtherActions(used.rows().toArray());
        // The steps played before each reset. Several counts are tried, as leftover state may by chance equal what a
        // reset would set. The last is long enough for episodes to end.
        int[] histories = {1, 2, 3, 4, 5, 6, steps};
        for (int history : histories) {
            used.stepsTaken = history;
            for (int i = 0; i < history; i++) used.step();
            List<RowReading> again = playEpisode(used, 0, history < 6 ? 2 : steps);
            String when = "in episode " + EPISODE + " after other episodes";
            Expect.same(when, again, fresh.subList(0, Math.min(again.size(), fresh.size())));
        }
        Expect.same(
                "in episode " + EPISODE + ", played by another row than 0",
                playEpisode(context.open(), 2, steps),
                fresh);
        context.assumeEndingInRuns();
        return "a numbered episode after " + histories.length + " histories, and in 2 rows";
    }

    private static void expectOtherRowsUnchanged(CheckContext context) {
        ShardRun run = context.open();
        Optional<BackendFixture> fixture = BackendFixture.of(run);
        run.play(3);
        List<RowReading> before = run.read();
        Optional<List<RowReading>> physicsBefore = fixture.map(BackendFixture::read);
        run.env.reset(1);
        String after = "after a reset of row 1";
        Expect.sameExceptRow(1, after, run.read(), before);
        fixture.ifPresent(physics -> Expect.sameExceptRow(1, after, physics.read(), physicsBefore.orElseThrow()));
        Expect.equal("the step count of a row that was reset", run.env.state().steps(1), 0L);
    }

    /** Plays the numbered episode in a row with the actions of row 0, and stops at its end or after {@code steps}. */
    private static List<RowReading> playEpisode(ShardRun run, int row, int steps) {
        run.env.resetToEpisode(row, EPISODE);
        run.env.setAutoReset(false);
        int stream = run.actionStreams[row];
        run.actionStreams[row] = 0;
        run.stepsTaken = 0;
        List<RowReading> trace = new ArrayList<>();
        trace.add(run.read().get(row));
        for (boolean over = false; !over && run.stepsTaken < steps; ) {
            run.step();
            trace.add(run.read().get(row));
            over = run.hasEnded(row);
            run.env.reset(run.ended());
        }
        run.env.setAutoReset(true);
        run.actionStreams[row] = stream;
        return trace;
    }

    /** Statement 17: a reset of repeated or unknown rows is refused and changes nothing. */
    static String badResets(CheckContext context) {
        context.assumeRepeatable();
        ShardRun run = context.open();
        Expect.illegalState("a partial reset before the first full one", () -> run.env.reset(1));
        run.play(2);
        Expect.illegalArgument("a reset of one row twice", () -> run.env.reset(0, 1, 0));
        Expect.refusal(IndexOutOfBoundsException.class, "a reset of row " + ROWS, () -> run.env.reset(0, ROWS));
        Expect.refusal(IndexOutOfBoundsException.class, "a reset of row -1", () -> run.env.reset(-1));
        run.expectUndisturbed("after refused resets");
        return "4 refusals";
    }
}
