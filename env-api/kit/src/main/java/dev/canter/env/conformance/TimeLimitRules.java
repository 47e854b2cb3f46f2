package dev.canter.env.conformance;

import dev.canter.env.EnvOptions;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** When and how the time limit ends an episode. */
final class TimeLimitRules {
    private static final int LIMIT = 5;

    static final List<Rule> RULES = List.of(
            new Rule(
                    8,
                    "Time limit",
                    "An episode that the task does not end is truncated on exactly the last step of its limit, and"
                            + " never without one.",
                    "Declare the limit with EnvSpec.withTimeLimit and do not count steps for it yourself, so that"
                            + " env.max_episode_steps can change it.",
                    TimeLimitRules::timeLimit),
            new Rule(
                    9,
                    "Both flags",
                    "The task's own truncation is kept, a termination on the limit's last step sets both flags, and no"
                            + " flag lasts into the next step.",
                    "Report an ending in the step in which it happens, and clear in reset whatever remembers it.",
                    TimeLimitRules::bothFlags),
            new Rule(
                    10,
                    "Finite horizon",
                    "Under a finite horizon, the time limit terminates and does not truncate.",
                    Rule.LIFECYCLE,
                    TimeLimitRules::finiteHorizon),
            new Rule(
                    18,
                    "Staggered starts",
                    "Staggered counters start below the limit, repeat with the seed, and shorten only the first"
                            + " episode.",
                    Rule.LIFECYCLE,
                    TimeLimitRules::staggeredStarts));

    private TimeLimitRules() {}

    private static String timeLimit(CheckContext trial) {
        int timeOuts = timeOuts(trial.open(trial.options().withMaxEpisodeSteps(LIMIT)), 2 * LIMIT + 1);
        timeOuts += timeOuts(trial.open(trial.options().withMaxEpisodeSteps(1)), 2);
        Run own = trial.open();
        int limit = own.env.spec().maxEpisodeSteps();
        if (limit > 1) {
            own.env.setEpisodeSteps(limit - 2L, limit - 1L, 0);
            timeOuts += timeOuts(own, 3);
        }
        Run endless = trial.open(trial.options().withMaxEpisodeSteps(0));
        endless.env.setEpisodeSteps(0, 0, Integer.MAX_VALUE - 1L);
        timeOuts(endless, 3);
        if (limit > 1 && trial.firstEpisodes().reachedLimit()) requireNoOwnClock(trial, limit);
        if (limit > 1) trial.needsEnding();
        if (timeOuts == 0) throw new Skip("the task ends every episode on its first step");
        return timeOuts + " time-outs";
    }

    private static void requireNoOwnClock(CheckContext trial, int limit) {
        Run run = trial.open(trial.options().withMaxEpisodeSteps(0));
        while (run.tick < limit) run.step();
        EnvState state = run.env.state();
        boolean counts = run.rows().allMatch(row -> state.truncated(row) && state.episodeLength(row) == limit);
        Expect.that(
                !counts,
                "with the limit removed, the task still truncates every row on step " + limit,
                "that the episodes go on");
    }

    /** Holds every step's flags to the task's own and the limit, and counts the episodes that only the limit ended. */
    private static int timeOuts(Run run, int steps) {
        int limit = run.env.spec().maxEpisodeSteps();
        boolean finite = run.env.shard().options().finiteHorizon();
        int count = 0;
        for (int i = 0; i < steps; i++) {
            long[] before = run.counters();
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

    private static String bothFlags(CheckContext trial) {
        Run run = trial.open(trial.strict().withMaxEpisodeSteps(LIMIT));
        Expect.equal(
                "after step.truncate(), truncated",
                run.stepEnding(Step::truncate, 1).truncated(1),
                true);
        timeOuts(run, 1);
        run.env.setEpisodeSteps(0, LIMIT - 1, 0);
        EnvState state = run.stepEnding(Step::terminate, 1);
        Expect.equal("after step.terminate() on the limit, terminated", state.terminated(1), true);
        Expect.equal("after step.terminate() on the limit, truncated", state.truncated(1), true);
        Expect.equal("after step.terminate() on the limit, the outcome", state.outcome(1), Outcome.TERMINATED);
        timeOuts(run, 1);
        requireNoStuckEnding(trial);
        trial.needsEndingInRuns();
        return "endings forced on and before the limit";
    }

    /** A flag that reset leaves set ends every later episode at once. */
    private static void requireNoStuckEnding(CheckContext trial) {
        Run run = trial.open();
        List<Long> lengths = new ArrayList<>();
        int steps = trial.stepsPastEndings();
        while (run.tick < steps) {
            EnvState state = run.step();
            if (run.spy.taskEnded(0)) lengths.add(state.episodeLength(0));
        }
        boolean stuck = lengths.size() > 2 * LIMIT
                && lengths.getFirst() > 1
                && lengths.stream().skip(1).allMatch(length -> length == 1);
        if (!stuck) return;
        trial.needsTwins();
        // An episode that a new shard plays for longer tells a stuck flag from a task whose episodes are mostly brief.
        for (int episode = 0; episode < 2 * LIMIT; episode++) {
            Run fresh = trial.open();
            Expect.equal(
                    "after row 0 has ended once, whether the first step of episode " + episode + " ends it",
                    endsAtOnce(run, episode),
                    endsAtOnce(fresh, episode));
        }
    }

    private static boolean endsAtOnce(Run run, int episode) {
        run.env.resetToEpisode(0, episode);
        run.tick = 0;
        run.step();
        return run.spy.taskEnded(0);
    }

    private static String finiteHorizon(CheckContext trial) {
        EnvOptions finite = trial.options().withFiniteHorizon(true);
        int timeOuts = timeOuts(trial.open(finite.withMaxEpisodeSteps(LIMIT)), LIMIT + 1)
                + timeOuts(trial.open(finite.withMaxEpisodeSteps(1)), 2);
        if (timeOuts == 0) throw new Skip("the task ends every episode on its first step");
        return timeOuts + " time-outs";
    }

    private static String staggeredStarts(CheckContext trial) {
        EnvOptions staggered = trial.options().withMaxEpisodeSteps(LIMIT).withStaggerStarts(true);
        Run run = trial.open(staggered);
        long[] starts = run.counters();
        Expect.that(
                LongStream.of(starts).allMatch(start -> start >= 0 && start < LIMIT),
                "the counters start at " + Arrays.toString(starts),
                "0 to " + (LIMIT - 1));
        Expect.equal(
                "the start of the counters in a second run",
                trial.open(staggered).counters(),
                starts);
        long[] heads = starts.clone();
        int timeOuts = 0;
        while (run.tick < 2 * LIMIT) {
            timeOuts += timeOuts(run, 1);
            EnvState state = run.env.state();
            for (int row : run.ended()) {
                if (!run.spy.taskEnded(row) && !run.wasDropped(row)) {
                    Expect.equal(
                            "the length of the episode that ended " + run.at(row),
                            state.episodeLength(row),
                            LIMIT - heads[row]);
                    Expect.equal("shortened " + run.at(row), state.shortened(row), heads[row] > 0);
                }
                Expect.equal("the counter of a later episode " + run.at(row), state.steps(row), 0L);
                heads[row] = 0;
            }
        }
        if (timeOuts == 0) throw new Skip("the task ends every episode before a limit of " + LIMIT + " does");
        return "counters from " + Arrays.toString(starts) + " under a limit of " + LIMIT;
    }
}
