package dev.canter.env.conformance;

import dev.canter.env.sim.SimEnv;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Resets that the caller asks for. */
final class ResetRules {
    private static final int EPISODE = 7;

    static final List<Rule> RULES = List.of(
            new Rule(
                    16,
                    "Clean reset",
                    "A reset leaves other rows alone and nothing of the past in its own: a numbered episode is the"
                            + " same in any row, whatever came before.",
                    "Have reset set every field that step or observe reads, such as counters, last actions, histories"
                            + " and queues. With episode.hasNumber(), choose the episode by episode.number() and"
                            + " episode.random() alone.",
                    ResetRules::cleanReset),
            new Rule(
                    17,
                    "Bad resets",
                    "A reset of repeated or unknown rows, or of some rows before the first full one, is refused and"
                            + " changes nothing.",
                    Rule.LIFECYCLE,
                    ResetRules::badResets));

    private ResetRules() {}

    private static String cleanReset(CheckContext trial) {
        othersAreLeftAlone(trial);
        trial.needsTwins();
        int steps = trial.stepsPastEndings();
        List<Reading> fresh = episode(trial.open(), 0, steps);
        Run used = trial.open();
        used.deviate(used.rows().toArray());
        // Several brief ones, as what is left over may by chance be what a reset would set, and one with many endings.
        int[] histories = {1, 2, 3, 4, 5, 6, steps};
        for (int history : histories) {
            used.tick = history;
            for (int i = 0; i < history; i++) used.step();
            List<Reading> again = episode(used, 0, history < 6 ? 2 : steps);
            String when = "in episode " + EPISODE + " after other episodes";
            Expect.same(when, again, fresh.subList(0, Math.min(again.size(), fresh.size())));
        }
        Expect.same("in episode " + EPISODE + ", played by another row than 0", episode(trial.open(), 2, steps), fresh);
        trial.needsEndingInRuns();
        return "a numbered episode after " + histories.length + " histories, and in 2 rows";
    }

    private static void othersAreLeftAlone(CheckContext trial) {
        Run run = trial.open();
        Supplier<List<Reading>> physics = run.env instanceof SimEnv ? new BackendFixture(trial, run)::read : List::of;
        run.play(3);
        List<Reading> before =
                Stream.concat(run.read().stream(), physics.get().stream()).toList();
        run.env.reset(1);
        List<Reading> after =
                Stream.concat(run.read().stream(), physics.get().stream()).toList();
        Expect.same("after a reset of row 1", Reading.withoutRow(after, 1), Reading.withoutRow(before, 1));
        Expect.equal("the step count of a row that was reset", run.env.state().steps(1), 0L);
    }

    /** What a row shows of the numbered episode, up to its end: what follows is not numbered. */
    private static List<Reading> episode(Run run, int row, int steps) {
        run.env.resetToEpisode(row, EPISODE);
        run.env.setAutoReset(false);
        int voice = run.voices[row];
        run.voices[row] = 0;
        run.tick = 0;
        List<Reading> trace = new ArrayList<>();
        trace.add(run.read().get(row));
        for (boolean over = false; !over && run.tick < steps; ) {
            run.step();
            trace.add(run.read().get(row));
            over = run.hasEnded(row);
            run.env.reset(run.ended());
        }
        run.env.setAutoReset(true);
        run.voices[row] = voice;
        return trace;
    }

    private static String badResets(CheckContext trial) {
        trial.needsTwins();
        Run run = trial.open();
        Expect.refusal(
                IllegalStateException.class, "a partial reset before the first full one", () -> run.env.reset(1));
        run.play(2);
        Expect.refusal(IllegalArgumentException.class, "a reset of one row twice", () -> run.env.reset(0, 1, 0));
        Expect.refusal(
                IndexOutOfBoundsException.class,
                "a reset of row " + CheckContext.ROWS,
                () -> run.env.reset(0, CheckContext.ROWS));
        Expect.refusal(IndexOutOfBoundsException.class, "a reset of row -1", () -> run.env.reset(-1));
        Run twin = trial.open();
        twin.play(2);
        Expect.same("after refused resets", run.play(3), twin.play(3));
        return "4 refusals";
    }
}
