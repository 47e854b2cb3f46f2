package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.common.files.FolderGuard;
import dev.canter.common.internal.FileErrors;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.reporting.RunState;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.live.ScalarLog;
import dev.canter.reporting.worker.Reporter;
import dev.canter.trainer.config.Config;
import dev.canter.trainer.eval.EvaluationResult;
import dev.canter.trainer.folder.CheckpointFolder;
import dev.canter.trainer.folder.CheckpointHeader;
import dev.canter.trainer.folder.CheckpointLookup;
import dev.canter.trainer.folder.FolderLock;
import dev.canter.trainer.folder.RunFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates each numbered checkpoint of a run as training writes it, for {@code canter eval --watch}. A checkpoint
 * appears by a rename, so one that can be listed is complete.
 */
public final class FolderWatcher {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    /** How long to wait for a run to appear, and for a run that was killed to be started again. */
    private static final Duration START_TIMEOUT = Duration.ofSeconds(10);

    private final Path source;
    private final EvalRequest request;
    private final Consumer<String> notes;
    private final BooleanSupplier stop;
    private final Set<Long> seen = new HashSet<>();
    private @Nullable ScalarLog events;

    public FolderWatcher(EvalRequest request, BooleanSupplier stop) {
        this.request = request;
        this.stop = stop;
        source = request.source();
        notes = request.notes();
    }

    /**
     * Returns true when training has ended or no checkpoint has appeared for {@code idleTimeout}, and false if it was
     * stopped or interrupted.
     */
    public boolean follow(Duration idleTimeout, Consumer<EvaluationResult> results) {
        try {
            awaitCheckpoints(idleTimeout);
            Optional<RunFolder> run = RunFolder.around(source);
            Path output = run.map(RunFolder::evaluations).orElse(source.resolve("eval"));
            try (var _ = FolderLock.acquire(output, "watcher");
                    Closeable _ = this::closeEvents) {
                poll(run, output, idleTimeout, results);
            }
            return true;
        } catch (InterruptedException e) {
            if (!stop.getAsBoolean()) Thread.currentThread().interrupt();
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot keep the results of watching " + source + ": " + FileErrors.reason(e), e);
        }
    }

    private void awaitCheckpoints(Duration idleTimeout) throws InterruptedException {
        if (Files.isRegularFile(source)) {
            throw new BadInputException(
                    source + " is a file; to watch, give the folder of a run or of its checkpoints");
        }
        long start = System.nanoTime();
        while (!Files.isDirectory(source)
                || (RunFolder.around(source).isEmpty()
                        && !CheckpointLookup.folderOf(source).hasResults())) {
            if (hasElapsed(start, START_TIMEOUT) || hasElapsed(start, idleTimeout)) {
                throw CheckpointLookup.missing(source);
            }
            pause();
        }
    }

    private void poll(Optional<RunFolder> run, Path output, Duration idleTimeout, Consumer<EvaluationResult> results)
            throws IOException, InterruptedException {
        CheckpointFolder checkpoints = CheckpointLookup.folderOf(source);
        long lastCheckpoint = System.nanoTime();
        long lastAlive = lastCheckpoint;
        while (true) {
            FolderGuard.check(output);
            // The state is read before the listing, so that the listing of a run that has ended is complete.
            RunState state = run.isPresent() ? stateOf(run.get()) : RunState.RUNNING;
            for (long number : checkpoints.numbers()) {
                if (Thread.interrupted()) throw new InterruptedException();
                if (!seen.add(number)) continue;
                score(checkpoints.numbered(number), run, output, results);
                lastCheckpoint = System.nanoTime();
            }
            boolean died = state == RunState.DIED;
            if (!died) lastAlive = System.nanoTime();
            if (died ? hasElapsed(lastAlive, START_TIMEOUT) : state != RunState.RUNNING) {
                notes.accept("Training has " + state + ", and all its checkpoints are evaluated");
                return;
            }
            if (hasElapsed(lastCheckpoint, idleTimeout)) {
                notes.accept(
                        "No new checkpoint for " + idleTimeout.toSeconds() + " s; the same command goes on from here");
                return;
            }
            pause();
        }
    }

    private void pause() throws InterruptedException {
        if (stop.getAsBoolean()) throw new InterruptedException();
        Thread.sleep(POLL_INTERVAL);
    }

    /** A requeued run counts as running. A run whose files say that it runs, but whose process is gone, has died. */
    private static RunState stateOf(RunFolder run) throws IOException {
        RunState state = RunFiles.state(run.path());
        if (state == RunState.REQUEUED) return RunState.RUNNING;
        boolean died = state == RunState.RUNNING
                && Reporter.statusOf(run.path())
                        .filter(status -> status.state() == RunState.DIED)
                        .isPresent();
        return died ? RunState.DIED : state;
    }

    private void score(Path file, Optional<RunFolder> run, Path output, Consumer<EvaluationResult> results)
            throws IOException, InterruptedException {
        Checkpoint checkpoint;
        try {
            checkpoint = CheckpointFile.read(file);
        } catch (BadInputException damagedOrRotatedAway) {
            notes.accept("Passed over a checkpoint: " + damagedOrRotatedAway.getMessage());
            return;
        }
        CheckpointHeader header = CheckpointHeader.of(checkpoint);
        var setup = new EvalSetup(request, checkpoint);
        Config config = setup.config();
        WatchResultsFile resultsFile = new WatchResultsFile(output, header.runId(), config);
        if (resultsFile.has(header.steps())) return;
        EvaluationResult result = setup.score(stop).orElseThrow(InterruptedException::new);
        Optional<Path> tensorboard = run.flatMap(folder -> folder.tensorboard(config.run()));
        // TensorBoard follows only one event file in each folder, so these results need a subfolder.
        if (events == null && tensorboard.isPresent()) {
            events = ScalarLog.open(tensorboard.get().resolve("eval"));
        }
        if (events != null) events.write(result.trainingSteps(), result.scalars());
        resultsFile.add(result);
        results.accept(result);
    }

    private void closeEvents() throws IOException {
        if (events != null) events.close();
    }

    private static boolean hasElapsed(long since, Duration duration) {
        return Duration.ofNanos(System.nanoTime() - since).compareTo(duration) >= 0;
    }
}
