package dev.canter.env.conformance;

import dev.canter.common.internal.Failures;
import dev.canter.env.EnvOptions;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Gives one check the options to test under and new shards of the environment, which it closes after the check.
 *
 * <p>Throughout this package, a method named {@code assume...} skips the check if its condition does not hold, and one
 * named {@code expect...} fails it. A <i>long run</i> has {@link #runLength} steps.
 */
final class CheckContext {
    /** The rows of most shards under test: enough for an undisturbed row on either side of a disturbed one. */
    static final int ROWS = 3;

    final CheckWatchdog.Heartbeat heartbeat;
    private final RuleRunner runner;
    private final List<VectorEnv> opened = new CopyOnWriteArrayList<>();

    CheckContext(RuleRunner runner, CheckWatchdog.Heartbeat heartbeat) {
        this.runner = runner;
        this.heartbeat = heartbeat;
    }

    String run(ConformanceRule rule) {
        try {
            return rule.check().run(this);
        } finally {
            // The runner does not close the shards of a check that hung, so the check does if it returns after all.
            if (heartbeat.abandoned) closeAll();
        }
    }

    EnvUnderTest<?> underTest() {
        return runner.underTest;
    }

    /** The seed, error policy and time limit that the user asked for. */
    EnvOptions options() {
        return runner.options;
    }

    /** The user's options with a time limit that fits three episodes in a long run. */
    EnvOptions shortEpisodes() {
        return options().withMaxEpisodeSteps(runLength() / 3 - 1);
    }

    EnvOptions stopOnError() {
        return options().withOnError(ErrorPolicy.STOP);
    }

    ShardRun open() {
        return open(options());
    }

    ShardRun open(EnvOptions options) {
        return open(underTest(), new Shard(ROWS, options));
    }

    ShardRun open(EnvUnderTest<?> variant, Shard shard) {
        heartbeat();
        VectorEnv env = variant.create(shard);
        opened.add(env);
        runner.anyShardBuilt = true;
        heartbeat();
        return new ShardRun(this, env);
    }

    List<RowReading> playLongRun(EnvOptions options) {
        return open(options).playAndClose(runLength());
    }

    /** The steps of a long run: fewer than the user asked for if the environment is slow or its observations large. */
    int runLength() {
        if (runner.runLength == 0) {
            ShardRun run = open();
            measureRunLength(run, run::step);
        }
        return runner.runLength;
    }

    /** Steps a run for as long as the limits allow, and makes that the length of all long runs. */
    void measureRunLength(ShardRun run, Runnable step) {
        runner.runLength = CheckLimits.MIN_STEPS;
        run.env.initialize();
        // The first step loads classes, so it is not timed.
        step.run();
        long start = System.nanoTime();
        while (runner.limits.allowsAnotherStep(run.stepsTaken, System.nanoTime() - start, run.env.spec())) {
            runner.runLength = Math.max(runner.runLength, run.stepsTaken + 1);
            step.run();
        }
    }

    /** The length of a run that goes some steps past the task's own endings, if its observations fit in memory. */
    int runLengthPastEndings() {
        int past = firstEpisodes().lastOwnEnding() + CheckLimits.MIN_STEPS;
        return CheckLimits.fitsInMemory(past, underTest().declaredSpec()) ? Math.max(runLength(), past) : runLength();
    }

    FirstEpisodes firstEpisodes() {
        FirstEpisodes first = runner.firstEpisodes;
        if (first == null) {
            first = FirstEpisodes.play(open(), runner.limits);
            runner.firstEpisodes = first;
        }
        return first;
    }

    /** Called last by a check that can fail at any step, but cannot pass unless an episode was played to its end. */
    void assumeEnding() {
        if (firstEpisodes().ended()) return;
        throw new SkipException("not checked to the end of an episode: none ended in "
                + firstEpisodes().steps() + " steps; raise --steps and --seconds, or set env.max_episode_steps");
    }

    /** Like {@link #assumeEnding}, and the ending must lie within {@link #runLengthPastEndings} steps. */
    void assumeEndingInRuns() {
        assumeEnding();
        if (runLengthPastEndings() > firstEpisodes().lastOwnEnding()) return;
        throw new SkipException("not checked to the end of an episode: the observations of "
                + firstEpisodes().lastOwnEnding() + " steps are too large to compare");
    }

    /** Comparing two runs means nothing unless runs repeat (statement 3) and rows are independent (statement 5). */
    void assumeRepeatable() {
        assumeHolds(3);
        assumeHolds(5);
    }

    void assumeHolds(int statement) {
        if (runner.hasFailed(statement)) {
            throw new SkipException("not checked: it compares two runs, which needs statement " + statement);
        }
    }

    /** Tells the watchdog that the check is making progress, and skips the check if the time budget is spent. */
    void heartbeat() {
        heartbeat.beatOrAbort();
        runner.assumeTimeLeft();
    }

    void closeAll() {
        Failures.closeAll(opened.stream()
                .<AutoCloseable>map(env -> () -> {
                    heartbeat.beat();
                    env.close();
                })
                .toList());
    }
}
