package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.common.internal.Failures;
import dev.canter.common.validation.Problems;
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

/**
 * Scores policies, during training or from a checkpoint. It builds environments of its own, so that evaluating does not
 * change the episodes or the random streams of training.
 */
public final class Evaluator implements AutoCloseable {
    private final Config config;
    private final EnvSpec spec;
    private final long seed;
    private final int episodes;
    private final long leftOut;
    private final long trainedOn;
    private final ParallelFor pool;
    private final Workers workers;
    private final @Nullable EvalVideoRecorder videoRecorder;
    private Consumer<String> notes = _ -> {};

    /**
     * Builds the environments that {@code config} describes.
     *
     * @param training the environment of the run that is being trained. Its options are adapted for evaluation
     * @param trainedOn how many episodes of the evaluation's dataset the policy was trained on
     * @throws BadInputException if video is asked of an environment that cannot be drawn
     */
    public Evaluator(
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
        EnvSource<?> source = training.forEvaluation(config);
        seed = source.options().seed();
        episodes = episodeCount(config, training);
        leftOut = source.dataset().map(Dataset::leftOut).orElse(0L);
        workers = Workers.start(
                source,
                spec,
                Math.min(config.run().numEnvironments(), episodes),
                config.env().workers(),
                pool.threads(),
                folders.workerLogs().orElse(null));
        try {
            videoRecorder = config.eval().video()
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
     * @throws BadInputException if the settings need a dataset and the environment has none, or if it cannot be read
     */
    public static int episodeCount(Config config, EnvSource<?> training) {
        EvalConfig eval = config.eval();
        Optional<Long> all = training.forEvaluation(config).dataset().map(Dataset::episodes);
        boolean wholeDataset = all.isPresent() && (eval.episodes() == -1 || eval.episodes() >= all.get());
        long count = (wholeDataset ? all.orElseThrow() : eval.episodes()) * eval.repeats();
        new Problems()
                .require(
                        wholeDataset || eval.episodes() > 0,
                        "eval.episodes",
                        -1,
                        "at least 1, as " + training.id() + " has no dataset")
                .require(
                        wholeDataset || eval.repeats() == 1,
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

    /** Sends {@code notes} a line for each video, and {@code warnings} one for each worker process that is replaced. */
    public void reportTo(Consumer<String> notes, Consumer<String> warnings) {
        this.notes = notes;
        workers.restarts().reportTo(warnings);
    }

    /** Not needed during training, where the environments of training have already reported the same warnings. */
    void reportEnvWarnings(Consumer<String> warnings) {
        SimulatorWatch.run(() -> new EnvWarnings(warnings).collect(workers.shards()));
    }

    /**
     * Plays the episodes from number 0 on. Returns empty as soon as {@code stop}, which is called from several threads,
     * is true.
     *
     * @param step the number of training steps, which only labels the result and the videos
     */
    public Optional<EvaluationResult> evaluate(Policy policy, long step, BooleanSupplier stop) {
        return SimulatorWatch.call(() -> play(policy, step, stop));
    }

    private Optional<EvaluationResult> play(Policy policy, long step, BooleanSupplier stop) {
        var queue = new EpisodeQueue(episodes, seed, config.eval().sample(), stop);
        if (videoRecorder != null) videoRecorder.record(policy, step, queue, notes);
        List<List<ShardWorker>> lanes = ShardGroups.split(workers.shards(), pool.threads());
        pool.run(lanes.size(), (lane, _) -> {
            try {
                new EpisodePlayer(lanes.get(lane), spec, policy, queue).play();
            } catch (RuntimeException | Error e) {
                queue.cancel();
                throw e;
            }
        });
        return queue.result(step).map(result -> result.withDatasetCounts(leftOut, trainedOn));
    }

    @Override
    public void close() {
        try (workers) {
            if (videoRecorder != null) SimulatorWatch.closeAll(List.of(videoRecorder));
        }
    }
}
