package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Redactor;
import dev.canter.env.Env;
import dev.canter.env.EnvFactory;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.run.SlurmRequeue;
import dev.canter.trainer.run.StopCause;
import dev.canter.trainer.run.StopRequest;
import dev.canter.trainer.run.StopSignals;
import dev.canter.trainer.scoring.EvalRequest;
import dev.canter.trainer.scoring.FolderWatcher;
import dev.canter.trainer.workers.EnvCatalog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Scores checkpoints with the settings stored in them. Each option changes this object and returns it.
 *
 * <pre>{@code
 * double reward = Evaluation.of(Path.of("runs/corridor")).in(Corridor::new).episodes(200).run().reward();
 * }</pre>
 */
public final class Evaluation {
    private EvalRequest request;
    private boolean handlesSignals;

    private Evaluation(EvalRequest request) {
        this.request = request;
    }

    /** Evaluates a checkpoint file, or the latest checkpoint of a run folder or a checkpoint folder. */
    public static Evaluation of(Path runOrCheckpoint) {
        return new Evaluation(EvalRequest.of(runOrCheckpoint));
    }

    /** Plays in environments from {@code supplier}, instead of the environment that the checkpoint names. */
    public Evaluation in(Supplier<? extends Env> supplier) {
        return in(EnvFactory.of(EnvCatalog.SUPPLIED, supplier));
    }

    /** Plays in environments from {@code factory}, instead of the environment that the checkpoint names. */
    public Evaluation in(EnvFactory<?> factory) {
        request = request.withFactory(factory);
        return set("env.id", factory.name());
    }

    public Evaluation episodes(int count) {
        return set("eval.episodes", count);
    }

    /** Whether actions are sampled, as in training. By default the most likely action is taken. */
    public Evaluation sample(boolean sample) {
        return set("eval.sample", sample);
    }

    /** Records the first {@code eval.video_episodes} episodes, for the run's folder and for TensorBoard. */
    public Evaluation video(boolean video) {
        return set("eval.video", video);
    }

    /** Sets any of {@code eval.*}, {@code env.*}, {@code seed}, {@code threads} and {@code num_environments}. */
    public Evaluation set(String key, Object value) {
        return with(Settings.empty().with("the evaluation", Map.of(key, value)));
    }

    public Evaluation with(Settings more) {
        request = request.withSettings(more);
        return this;
    }

    /** Receives messages for the user, such as that a damaged file was skipped. By default they are discarded. */
    public Evaluation notes(Consumer<String> sink) {
        request = request.withNotes(sink);
        return this;
    }

    /** Lets SIGINT, SIGTERM and SIGUSR1 end a {@link #watch} at once. SIGUSR1 also requeues its SLURM job. */
    public Evaluation handleSignals() {
        handlesSignals = true;
        return this;
    }

    /**
     * Plays the episodes. If the checkpoint belongs to a run, they are listed in a file in its {@code eval} folder.
     *
     * @throws BadInputException if the checkpoint or a setting cannot be used
     */
    public EvaluationResult run() {
        return Redactor.redactingFailures(
                () -> request.open().score(() -> false).orElseThrow());
    }

    /**
     * Scores each numbered checkpoint of a run once, in step order, as training writes them. Checkpoints that an
     * earlier watch with the same settings has scored are skipped. Returns when training has ended, or when no new
     * checkpoint has appeared for {@code idleTimeout}.
     *
     * @return the number of the signal that ended the watch, unless there was none or its SLURM job was requeued
     */
    public OptionalInt watch(Duration idleTimeout, Consumer<EvaluationResult> results) {
        var stop = new StopRequest();
        try (var signals = new StopSignals(stop)) {
            if (handlesSignals) signals.install();
            boolean done = Redactor.redactingFailures(
                    () -> new FolderWatcher(request, stop::isRequested).follow(idleTimeout, results));
            if (done || !stop.isRequested()) return OptionalInt.empty();
            StopCause cause = stop.cause().orElseThrow();
            request.notes().accept("Stopped by " + cause.description() + "; the same command goes on from here");
            return SlurmRequeue.requeue(cause, request.notes()) ? OptionalInt.empty() : cause.signal();
        }
    }
}
