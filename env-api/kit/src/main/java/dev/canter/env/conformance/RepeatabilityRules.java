package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.env.EnvOptions;
import dev.canter.env.Shard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;

/** Checks that a row's results depend on nothing but the seed, its global number and its actions. */
final class RepeatabilityRules {
    /** A multiple of neither 2 nor 7, the numbers of workers that are tried. */
    private static final int UNEVEN_ROWS = 9;

    private RepeatabilityRules() {}

    /** Statement 3: the same seed and actions give the same results, also if the seed was drawn at random. */
    static String repeatable(CheckContext context) {
        String again = "in a second run with the same seed and actions";
        int steps = context.runLengthPastEndings();
        List<RowReading> first = context.open().playAndClose(steps);
        Expect.same(again, context.open().playAndClose(steps), first);
        EnvOptions brief = context.shortEpisodes();
        first = context.playLongRun(brief);
        Expect.same(again, context.playLongRun(brief), first);
        ShardRun drawn = context.open(Conformance.withSeed(brief, -1));
        long seed = drawn.env.shard().options().seed();
        Expect.that(seed >= 0, "the seed that was drawn is " + seed, "0 or more");
        first = drawn.playAndClose(CheckLimits.MIN_STEPS);
        ShardRun second = context.open(Conformance.withSeed(brief, seed));
        Expect.same("in a second run with the drawn seed " + seed, second.playAndClose(CheckLimits.MIN_STEPS), first);
        context.assumeEndingInRuns();
        return steps + " steps with long episodes, and " + context.runLength() + " with short ones";
    }

    /** Statement 4: results do not depend on how the rows are split among shards and threads. */
    static String anyWorkers(CheckContext context) {
        context.assumeRepeatable();
        int steps = context.runLength() / 2;
        var all = new Shard(UNEVEN_ROWS, context.shortEpisodes());
        List<RowReading> alone = context.open(context.underTest(), all).playAndClose(steps);
        for (int workers : new int[] {2, 7}) {
            List<RowReading> split = playInShards(context, workers, steps);
            Expect.same("with the rows in " + workers + " shards on threads of their own", split, alone);
        }
        String exercised = UNEVEN_ROWS + " rows in 1, 2 and 7 shards";
        if (!context.underTest().hasSimThreads()) return exercised;
        for (int workers : new int[] {1, 2, 7}) {
            ShardRun threaded = context.open(context.underTest().withSimThreads(workers), all);
            Expect.same("with " + EnvUnderTest.SIM_THREADS + "=" + workers, threaded.playAndClose(steps), alone);
        }
        return exercised + ", and on as many " + EnvUnderTest.SIM_THREADS;
    }

    /** Each shard is initialised on this thread and stepped on another, as trainers do it. */
    private static List<RowReading> playInShards(CheckContext context, int shards, int steps) {
        List<Thread> threads = new ArrayList<>();
        List<RowReading> merged = Collections.synchronizedList(new ArrayList<>());
        var failures = new ConcurrentSkipListMap<Integer, Throwable>();
        for (int i = 0; i < shards; i++) {
            int first = i * UNEVEN_ROWS / shards;
            int rows = (i + 1) * UNEVEN_ROWS / shards - first;
            ShardRun run = context.open(context.underTest(), new Shard(first, rows, context.shortEpisodes()));
            run.env.initialize();
            threads.add(Threads.daemon("canter-check-shard", () -> {
                try {
                    merged.addAll(run.playAndClose(steps));
                } catch (Throwable e) {
                    failures.put(first, e);
                }
            }));
        }
        threads.forEach(Thread::start);
        Threads.joinAll(threads);
        if (!failures.isEmpty()) throw Failures.unchecked(failures.firstEntry().getValue());
        merged.sort(Comparator.<RowReading>comparingInt(one -> one.stepsTaken).thenComparingInt(one -> one.row));
        return merged;
    }

    /** Statement 5: other actions in one row, or a reset of it, change nothing in the other rows. */
    static String independentRows(CheckContext context) {
        context.assumeHolds(3);
        EnvOptions options = context.shortEpisodes();
        List<RowReading> undisturbed = context.playLongRun(options);
        // Shared state that each row overwrites shows when the last row is disturbed. Shared state that each row passes
        // on to the next, such as a random generator, shows when the first is.
        for (int row : new int[] {0, ROWS - 1}) {
            ShardRun run = context.open(options);
            run.useOtherActions(row);
            List<RowReading> trace = run.play(context.runLength(), () -> {
                if (run.stepsTaken % 7 != 5) return;
                List<RowReading> before = run.read();
                run.env.reset(row);
                Expect.sameExceptRow(row, "after a reset of row " + row, run.read(), before);
            });
            Expect.sameExceptRow(row, "with other actions and extra resets in row " + row, trace, undisturbed);
        }
        return context.runLength() + " steps";
    }
}
