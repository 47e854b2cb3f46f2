package dev.canter.env.conformance;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A row's results depend on the seed, its global number and its actions, and on nothing else. */
final class RepeatabilityRules {
    static final String SIM_THREADS = "env.sim_threads";

    /** A multiple of neither 2 nor 7. */
    static final int UNEVEN_ROWS = 9;

    static final List<Rule> RULES = List.of(
            new Rule(
                    3,
                    "Repeatable",
                    "The same seed and actions give the same results over several episodes, and a seed that was drawn"
                            + " repeats its run.",
                    "Draw all randomness from episode.random() or step.random(), never from Math.random(), new"
                            + " Random() or a clock. Keep nothing in static fields, and do not depend on the order of"
                            + " a HashSet of objects.",
                    RepeatabilityRules::repeatable),
            new Rule(
                    4,
                    "Any number of workers",
                    "Results are the same on 1, 2 and 7 workers, also where these do not divide the rows.",
                    "Identify a row by episode.row(), not by its place in the shard. Share no scratch space between"
                            + " shards, keep nothing in a thread, and let no worker's workspace carry over from one"
                            + " row to the next.",
                    RepeatabilityRules::anyWorkers),
            new Rule(
                    5,
                    "Independent rows",
                    "Other actions in one row, or a reset of it, change nothing in the other rows.",
                    "Give every row its own state and its own random stream: no static fields, and no generator or"
                            + " mutable object that rows share.",
                    RepeatabilityRules::independentRows));

    private RepeatabilityRules() {}

    private static String repeatable(CheckContext trial) {
        String again = "in a second run with the same seed and actions";
        int steps = trial.stepsPastEndings();
        List<Reading> first = trial.open().finish(steps);
        Expect.same(again, trial.open().finish(steps), first);
        EnvOptions brief = trial.shortEpisodes();
        first = trial.record(brief);
        Expect.same(again, trial.record(brief), first);
        Run drawn = trial.open(seeded(brief, -1));
        long seed = drawn.env.shard().options().seed();
        Expect.that(seed >= 0, "the seed that was drawn is " + seed, "0 or more");
        first = drawn.finish(CheckLimits.FEWEST_STEPS);
        Expect.same(
                "in a second run with the drawn seed " + seed,
                trial.open(seeded(brief, seed)).finish(CheckLimits.FEWEST_STEPS),
                first);
        trial.needsEndingInRuns();
        return steps + " steps with long episodes, and " + trial.steps() + " with short ones";
    }

    private static EnvOptions seeded(EnvOptions options, long seed) {
        return new EnvOptions(seed).withOnError(options.onError()).withMaxEpisodeSteps(options.maxEpisodeSteps());
    }

    private static String anyWorkers(CheckContext trial) {
        trial.needsTwins();
        int steps = trial.steps() / 2;
        var all = new Shard(UNEVEN_ROWS, trial.shortEpisodes());
        List<Reading> alone = trial.open(trial.subject(), all).finish(steps);
        for (int workers : new int[] {2, 7}) {
            Expect.same(
                    "with the rows in " + workers + " shards on threads of their own",
                    inShards(trial, workers, steps),
                    alone);
        }
        String exercised = UNEVEN_ROWS + " rows in 1, 2 and 7 shards";
        if (!trial.subject().hasKey(SIM_THREADS)) return exercised;
        for (int workers : new int[] {1, 2, 7}) {
            Subject<?> threaded = trial.subject().with(Map.of(SIM_THREADS, workers));
            Expect.same(
                    "with " + SIM_THREADS + "=" + workers,
                    trial.open(threaded, all).finish(steps),
                    alone);
        }
        return exercised + ", and on as many " + SIM_THREADS;
    }

    /** Each shard starts on this thread and is stepped on another, as trainers do it. */
    private static List<Reading> inShards(CheckContext trial, int shards, int steps) {
        List<FutureTask<List<Reading>>> tasks = new ArrayList<>();
        for (int i = 0; i < shards; i++) {
            int first = i * UNEVEN_ROWS / shards;
            int rows = (i + 1) * UNEVEN_ROWS / shards - first;
            Run run = trial.open(trial.subject(), new Shard(first, rows, trial.shortEpisodes()));
            run.env.initialize();
            tasks.add(new FutureTask<>(() -> run.finish(steps)));
        }
        Threads.joinAll(tasks.stream()
                .map(task ->
                        Thread.ofPlatform().name("canter-check-shard").daemon().start(task))
                .toList());
        List<Reading> merged = new ArrayList<>();
        for (FutureTask<List<Reading>> task : tasks) {
            if (task.state() == Future.State.FAILED) throw Failures.unchecked(task.exceptionNow());
            merged.addAll(task.resultNow());
        }
        merged.sort(Comparator.<Reading>comparingInt(reading -> reading.tick).thenComparingInt(reading -> reading.row));
        return merged;
    }

    private static String independentRows(CheckContext trial) {
        trial.needs(3);
        EnvOptions options = trial.shortEpisodes();
        List<Reading> calm = trial.record(options);
        // State that the last writer wins shows only when the last row is disturbed, and other state only for the
        // first.
        for (int row : new int[] {0, CheckContext.ROWS - 1}) {
            Run run = trial.open(options);
            run.deviate(row);
            List<Reading> trace = new ArrayList<>(run.observed());
            while (run.tick < trial.steps()) {
                if (run.tick % 7 == 5) {
                    List<Reading> before = Reading.withoutRow(run.read(), row);
                    run.env.reset(row);
                    Expect.same("after a reset of row " + row, Reading.withoutRow(run.read(), row), before);
                }
                run.step();
                trace.addAll(run.read());
            }
            Expect.same(
                    "with other actions and extra resets in row " + row,
                    Reading.withoutRow(trace, row),
                    Reading.withoutRow(calm, row));
        }
        return trial.steps() + " steps";
    }
}
