package dev.canter.env.conformance;

import dev.canter.common.internal.Failures;
import dev.canter.env.EnvOptions;
import dev.canter.env.ErrorPolicy;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** What one check works with. It builds shards of the environment, which are closed when the check is over. */
final class CheckContext {
    /** Enough for a row on either side of one that is disturbed. */
    static final int ROWS = 3;

    final CheckWatchdog.Pulse pulse;
    private final RuleRunner examination;
    private final List<VectorEnv> opened = new CopyOnWriteArrayList<>();

    CheckContext(RuleRunner examination, CheckWatchdog.Pulse pulse) {
        this.examination = examination;
        this.pulse = pulse;
    }

    String run(Rule rule) {
        try {
            return rule.check().run(this);
        } finally {
            // Nobody else will close the shards of a call that was given up on and has come back after all.
            if (pulse.isAbandoned()) closeAll();
        }
    }

    Subject<?> subject() {
        return examination.subject;
    }

    /** As the user would train. */
    EnvOptions options() {
        return examination.options;
    }

    /** With a time limit that fits several episodes in a long run. */
    EnvOptions shortEpisodes() {
        return options().withMaxEpisodeSteps(steps() / 3 - 1);
    }

    EnvOptions strict() {
        return options().withOnError(ErrorPolicy.STOP);
    }

    Run open() {
        return open(options());
    }

    Run open(EnvOptions options) {
        return open(subject(), new Shard(ROWS, options));
    }

    Run open(Subject<?> subject, Shard shard) {
        beat();
        VectorEnv env = subject.create(shard);
        opened.add(env);
        examination.built = true;
        beat();
        return new Run(this, env);
    }

    /** A long run of a new shard, which is closed at once. */
    List<Reading> record(EnvOptions options) {
        return open(options).finish(steps());
    }

    /** The length of a long run, which suits the environment's speed and size. */
    int steps() {
        if (examination.steps == 0) pace(open(), Run::step);
        return examination.steps;
    }

    FirstEpisodes firstEpisodes() {
        FirstEpisodes first = examination.firstEpisodes;
        if (first == null) {
            first = FirstEpisodes.play(open(), examination.budget);
            examination.firstEpisodes = first;
        }
        return first;
    }

    /** The length of a long run that also goes some steps past the task's own endings, if it can be kept. */
    int stepsPastEndings() {
        int past = firstEpisodes().lastOwnEnding() + CheckLimits.FEWEST_STEPS;
        return CheckLimits.canKeep(past, subject().declaredSpec()) ? Math.max(steps(), past) : steps();
    }

    /** Ends a check that has found no fault, but means little unless an episode was played to its end. */
    void needsEnding() {
        if (firstEpisodes().ended()) return;
        throw new Skip("not checked to the end of an episode: none ended in "
                + firstEpisodes().steps() + " steps; raise --steps and --seconds, or set env.max_episode_steps");
    }

    /** The same, for a check whose runs have {@link #stepsPastEndings} steps. */
    void needsEndingInRuns() {
        needsEnding();
        if (stepsPastEndings() > firstEpisodes().lastOwnEnding()) return;
        throw new Skip("not checked to the end of an episode: the observations of "
                + firstEpisodes().lastOwnEnding() + " steps are too large to compare");
    }

    /** Steps a run for as long as the budget allows, which sets the length of all long runs. */
    void pace(Run run, Consumer<Run> step) {
        examination.steps = CheckLimits.FEWEST_STEPS;
        run.env.initialize();
        // The first step loads classes.
        step.accept(run);
        long start = System.nanoTime();
        while (examination.budget.allowsAnotherStep(
                run.tick, Duration.ofNanos(System.nanoTime() - start), run.env.spec())) {
            examination.steps = Math.max(examination.steps, run.tick + 1);
            step.accept(run);
        }
    }

    /** For a check that compares two runs, which means nothing unless they repeat and their rows are independent. */
    void needsTwins() {
        needs(3);
        needs(5);
    }

    void needs(int statement) {
        if (examination.hasFailed(statement)) {
            throw new Skip("not checked: it compares two runs, which needs statement " + statement);
        }
    }

    void beat() {
        pulse.beat();
        examination.requireTime();
    }

    /** Returns how many there were. */
    int closeAll() {
        Failures.closeAll(opened.stream()
                .<AutoCloseable>map(env -> () -> {
                    pulse.note();
                    env.close();
                })
                .toList());
        return opened.size();
    }
}
