package dev.canter.env.conformance;

import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Checks when and how the time limit ends an episode. */
final class TimeLimitRules {
    private static final int LIMIT = 5;

    private TimeLimitRules() {}

    /** Statement 8: an episode is truncated on exactly the last step of its limit, and never without a limit. */
    static String timeLimit(CheckContext context) {
        int timeOuts = checkTimeOuts(context.open(context.options().withMaxEpisodeSteps(LIMIT)), 2 * LIMIT + 1);
        timeOuts += checkTimeOuts(context.open(context.options().withMaxEpisodeSteps(1)), 2);
        ShardRun own = context.open();
        int limit = own.env.spec().maxEpisodeSteps();
        if (limit > 1) {
            own.env.setEpisodeSteps(limit - 2L, limit - 1L, 0);
            timeOuts += checkTimeOuts(own, 3);
        }
        ShardRun endless = context.open(context.options().withMaxEpisodeSteps(0));
        endless.env.setEpisodeSteps(0, 0, Integer.MAX_VALUE - 1L);
        checkTimeOuts(endless, 3);
        if (limit > 1 && context.firstEpisodes().reachedLimit()) expectNoOwnClock(context, limit);
        if (limit > 1) context.assumeEnding();
        if (timeOuts == 0) throw new SkipException("the task ends every episode on its first step");
        return timeOuts + " time-outs";
    }

    /** Finds a task that counts steps and truncates by itself, so that the limit cannot be changed. */
    private static void expectNoOwnClock(CheckContext context, int limit) {
        ShardRun run = context.open(context.options().withMaxEpisodeSteps(0));
        while (run.stepsTaken < limit) run.step();
        EnvState state = run.env.state();
        boolean counts = run.rows().allMatch(row -> state.truncated(row) && state.episodeLength(row) == limit);
        String seen = "with the limit removed, the task still truncates every row on step " + limit;
        Expect.that(!counts, seen, "that the episodes go on");
    }

    /**
     * Takes steps, and expects each step's flags to be the task's own plus those that the limit calls for. Returns the
     * number of episodes that only the limit ended.
     */
    private static int checkTimeOuts(ShardRun run, int steps) {
        int limit = run.env.spec().maxEpisodeSteps();
        boolean finite = run.env.shard().options().finiteHorizon();
        int count = 0;
        for (int i = 0; i < steps; i++) {
            long[] before = run.episodeSteps();
            EnvState state = run.step();
            for (int row = 0; row < before.length; row++) {
                if (run.wasDropped(row)) continue;
                boolean due = limit > 0 && before[row] + 1 >= limit;
                String where =
                        " on step " + (before[row] + 1) + " under a limit of " + limit + ", " + run.at(row) + ",";
                Expect.equal("terminated" + where, state.terminated(row), run.spy.terminated[row] || (due && finite));
                Expect.equal("truncated" + where, state.truncated(row), run.spy.truncated[row] || (due && !finite));
                if (due && !run.spy.taskEnded(row)) count++;
            }
        }
        return count;
    }

    /** Statement 9: the task's flags and the limit's combine, and none lasts into the next step. */
    static String bothFlags(CheckContext context) {
        ShardRun run = context.open(context.stopOnError().withMaxEpisodeSteps(LIMIT));
        EnvState state = run.stepEnding(Step::truncate, 1);
        Expect.equal("after step.truncate(), truncated", state.truncated(1), true);
        checkTimeOuts(run, 1);
        run.env.setEpisodeSteps(0, LIMIT - 1, 0);
        state = run.stepEnding(Step::terminate, 1);
        Expect.equal("after step.terminate() on the limit, terminated", state.terminated(1), true);
        Expect.equal("after step.terminate() on the limit, truncated", state.truncated(1), true);
        Expect.equal("after step.terminate() on the limit, the outcome", state.outcome(1), Outcome.TERMINATED);
        checkTimeOuts(run, 1);
        expectNoStuckEnding(context);
        context.assumeEndingInRuns();
        return "endings forced on and before the limit";
    }

    /** Finds a "done" field that the task's reset leaves set, which ends every later episode on its first step. */
    private static void expectNoStuckEnding(CheckContext context) {
        ShardRun run = context.open();
        List<Long> lengths = new ArrayList<>();
        int steps = context.runLengthPastEndings();
        while (run.stepsTaken < steps) {
            EnvState state = run.step();
            if (run.spy.taskEnded(0)) lengths.add(state.episodeLength(0));
        }
        boolean stuck = lengths.size() > 2 * LIMIT
                && lengths.get(0) > 1
                && lengths.stream().skip(1).allMatch(length -> length == 1);
        if (!stuck) return;
        context.assumeRepeatable();
        // The task's episodes may simply be short. The field is stuck only if a new shard plays one for longer.
        for (int episode = 0; episode < 2 * LIMIT; episode++) {
            ShardRun fresh = context.open();
            Expect.equal(
                    "after row 0 has ended once, whether the first step of episode " + episode + " ends it",
                    endsAtOnce(run, episode),
                    endsAtOnce(fresh, episode));
        }
    }

    private static boolean endsAtOnce(ShardRun run, int episode) {
        run.env.resetToEpisode(0, episode);
        run.stepsTaken = 0;
        run.step();
        return run.spy.taskEnded(0);
    }

    /** Statement 10: under a finite horizon, the time limit terminates and does not truncate. */
    static String finiteHorizon(CheckContext context) {
        EnvOptions finite = context.options().withFiniteHorizon(true);
        int timeOuts = checkTimeOuts(context.open(finite.withMaxEpisodeSteps(LIMIT)), LIMIT + 1)
                + checkTimeOuts(context.open(finite.withMaxEpisodeSteps(1)), 2);
        if (timeOuts == 0) throw new SkipException("the task ends every episode on its first step");
        return timeOuts + " time-outs";
    }

    /** Statement 18: staggered step counts repeat with the seed, and shorten only the first episode. */
    static String staggeredStarts(CheckContext context) {
        EnvOptions staggered = context.options().withMaxEpisodeSteps(LIMIT).withStaggerStarts(true);
        ShardRun run = context.open(staggered);
        long[] starts = run.episodeSteps();
        boolean inRange = LongStream.of(starts).allMatch(start -> start >= 0 && start < LIMIT);
        Expect.that(inRange, "the counters start at " + Arrays.toString(starts), "0 to " + (LIMIT - 1));
        long[] again = context.open(staggered).episodeSteps();
        Expect.equal("the start of the counters in a second run", again, starts);
        long[] headStarts = starts.clone();
        int timeOuts = 0;
        while (run.stepsTaken < 2 * LIMIT) {
            timeOuts += checkTimeOuts(run, 1);
            EnvState state = run.env.state();
            for (int row : run.ended()) {
                if (!run.spy.taskEnded(row) && !run.wasDropped(row)) {
                    long length = state.episodeLength(row);
                    Expect.equal(
                            "the length of the episode that ended " + run.at(row), length, LIMIT - headStarts[row]);
                    Expect.equal("shortened " + run.at(row), state.shortened(row), headStarts[row] > 0);
                }
                Expect.equal("the counter of a later episode " + run.at(row), state.steps(row), 0L);
                headStarts[row] = 0;
            }
        }
        if (timeOuts == 0) throw new SkipException("the task ends every episode before a limit of " + LIMIT + " does");
        return "counters from " + Arrays.toString(starts) + " under a limit of " + LIMIT;
    }
}
