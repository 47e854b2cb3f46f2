package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Problems;
import dev.canter.env.Dataset;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Policy;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.spi.ShardWorker;
import dev.canter.trainer.support.ShardGroups;
import dev.canter.trainer.watch.SimulatorWatch;
import dev.canter.trainer.workers.EnvSource;
import dev.canter.trainer.workers.EnvWarnings;
import dev.canter.trainer.workers.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Scores policies in environments of its own, so that it leaves no trace in a training run. */
public final class Evaluator implements AutoCloseable {
    private final Config config;
    private final EnvSpec spec;
    private final long seed;
    private final int episodes;
    private final long leftOut;
    private final long trainedOn;
    private final ParallelFor pool;
    private final Workers workers;
    private final @Nullable EvalVideoRecorder studio;
    private Consumer<String> notes = _ -> {};

    /**
     * Builds the environments that {@code config} describes.
     *
     * @param training those of training, whose options are changed to suit
     * @throws BadInputException if video is asked of an environment that cannot be drawn
     */
    public Evaluator(Config config, EnvSource<?> training, EnvSpec spec, ParallelFor pool, EvaluationFolders folders) {
        this(
                config,
                training,
                spec,
                pool,
                folders,
                SplitComparison.during(training).sharedEpisodes());
    }

    /** For a policy that was trained with other settings, on {@code trainedOn} of the episodes of this dataset. */
    Evaluator(
            Config config,
            EnvSource<?> training,
            EnvSpec spec,
            ParallelFor pool,
            EvaluationFolders folders,
            long trainedOn) {
        this.trainedOn = trainedOn;
        this.config = config;
        this.spec = spec;
        this.pool = pool;
        EnvSource<?> source = EvaluationSettings.environment(config, training);
        seed = source.options().seed();
        episodes = count(config, training);
        leftOut = source.dataset().map(Dataset::leftOut).orElse(0L);
        workers = Workers.start(
                source,
                spec,
                Math.min(config.run().numEnvironments(), episodes),
                config.env().workers(),
                pool.threads(),
                folders.workerLogs().orElse(null));
        try {
            studio = config.eval().video()
                    ? SimulatorWatch.call(() -> new EvalVideoRecorder(config.eval(), source, folders))
                    : null;
        } catch (RuntimeException | Error e) {
            Failures.closeAfter(e, workers);
            throw e;
        }
    }

    /**
     * How many episodes an evaluation plays, repeats included.
     *
     * @throws BadInputException if the settings ask for what only a dataset has, or its dataset cannot be used
     */
    public static int count(Config config, EnvSource<?> training) {
        EvalConfig eval = config.eval();
        Optional<Long> all =
                EvaluationSettings.environment(config, training).dataset().map(Dataset::episodes);
        boolean whole = all.isPresent() && (eval.episodes() == -1 || eval.episodes() >= all.get());
        long count = (whole ? all.orElseThrow() : eval.episodes()) * eval.repeats();
        new Problems()
                .require(
                        whole || eval.episodes() > 0,
                        "eval.episodes",
                        -1,
                        "at least 1, as " + training.id() + " has no dataset")
                .require(
                        whole || eval.repeats() == 1,
                        "eval.repeats",
                        eval.repeats(),
                        "1, unless all of a dataset is played (eval.episodes=-1)")
                .require(
                        count <= Integer.MAX_VALUE,
                        "eval.episodes",
                        eval.episodes(),
                        "such that at most " + Integer.MAX_VALUE + " are played")
                .throwIfAny();
        return (int) count;
    }

    /** Has {@code notes} told of each video, and {@code warnings} of each worker process that is replaced. */
    public void tell(Consumer<String> notes, Consumer<String> warnings) {
        this.notes = notes;
        workers.restarts().tell(warnings);
    }

    /** An evaluation within a training needs none of these, as the training's own environments have given them. */
    void tellEnvWarnings(Consumer<String> warnings) {
        SimulatorWatch.run(() -> new EnvWarnings(warnings).collect(workers.shards()));
    }

    /**
     * Plays the episodes from number 0 on; {@code step} only labels the result. Gives up as soon as {@code stop}, which
     * any thread may ask, is true.
     */
    public Optional<EvaluationResult> evaluate(Policy policy, long step, BooleanSupplier stop) {
        return SimulatorWatch.call(() -> play(policy, step, stop));
    }

    private Optional<EvaluationResult> play(Policy policy, long step, BooleanSupplier stop) {
        var queue = new EpisodeQueue(episodes, seed, config.eval().sample(), stop);
        if (studio != null) studio.film(policy, step, queue, notes);
        List<List<ShardWorker>> lanes = ShardGroups.split(workers.shards(), pool.threads());
        pool.run(lanes.size(), (lane, _) -> {
            try {
                new EpisodePlayer(lanes.get(lane), spec, policy, queue).play();
            } catch (RuntimeException | Error e) {
                queue.abandon();
                throw e;
            }
        });
        return queue.result(step).map(result -> result.withDatasetCounts(leftOut, trainedOn));
    }

    @Override
    public void close() {
        try (workers) {
            if (studio != null) SimulatorWatch.closeAll(List.of(studio));
        }
    }
}
