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

/** Follows a run's numbered checkpoints. They appear by renaming, so one that can be seen is complete. */
public final class FolderWatcher {
    private static final Duration POLL = Duration.ofMillis(200);

    /** How long a trainer may take to appear, or to be started again after a kill. */
    private static final Duration GRACE = Duration.ofSeconds(10);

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

    /** Returns false if it was stopped or interrupted. */
    public boolean follow(Duration patience, Consumer<EvaluationResult> results) {
        try {
            awaitCheckpoints(patience);
            Optional<RunFolder> run = RunFolder.around(source);
            Path output = run.map(RunFolder::evaluations).orElse(source.resolve("eval"));
            try (var _ = FolderLock.acquire(output, "watcher");
                    Closeable _ = this::closeEvents) {
                poll(run, output, patience, results);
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

    private void awaitCheckpoints(Duration patience) throws InterruptedException {
        if (Files.isRegularFile(source)) {
            throw new BadInputException(
                    source + " is a file; to watch, give the folder of a run or of its checkpoints");
        }
        long start = System.nanoTime();
        while (!Files.isDirectory(source)
                || (RunFolder.around(source).isEmpty()
                        && !CheckpointLookup.folderOf(source).hasResults())) {
            if (passed(start, GRACE) || passed(start, patience)) throw CheckpointLookup.missing(source);
            pause();
        }
    }

    private void poll(Optional<RunFolder> run, Path output, Duration patience, Consumer<EvaluationResult> results)
            throws IOException, InterruptedException {
        CheckpointFolder checkpoints = CheckpointLookup.folderOf(source);
        long lastNews = System.nanoTime();
        long lastAlive = lastNews;
        while (true) {
            FolderGuard.check(output);
            // Read before listing: a run that has ended has written all that it will.
            RunState state = run.isPresent() ? stateOf(run.get()) : RunState.RUNNING;
            for (long number : checkpoints.numbers()) {
                if (Thread.interrupted()) throw new InterruptedException();
                if (!seen.add(number)) continue;
                score(checkpoints.numbered(number), run, output, results);
                lastNews = System.nanoTime();
            }
            boolean died = state == RunState.DIED;
            if (!died) lastAlive = System.nanoTime();
            if (died ? passed(lastAlive, GRACE) : state != RunState.RUNNING) {
                notes.accept("Training has " + state + ", and all its checkpoints are evaluated");
                return;
            }
            if (passed(lastNews, patience)) {
                notes.accept(
                        "No new checkpoint for " + patience.toSeconds() + " s; the same command goes on from here");
                return;
            }
            pause();
        }
    }

    private void pause() throws InterruptedException {
        if (stop.getAsBoolean()) throw new InterruptedException();
        Thread.sleep(POLL);
    }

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
        CheckpointHeader stamp = CheckpointHeader.of(checkpoint);
        var trial = new EvalSetup(request, checkpoint);
        Config config = trial.config();
        WatchLedger ledger = new WatchLedger(output, stamp.runId(), config);
        if (ledger.has(stamp.steps())) return;
        EvaluationResult result = trial.score(stop).orElseThrow(InterruptedException::new);
        Optional<Path> tensorboard = run.flatMap(folder -> folder.tensorboard(config.run()));
        // A folder of its own, as TensorBoard follows one writer in each.
        if (events == null && tensorboard.isPresent()) {
            events = ScalarLog.open(tensorboard.get().resolve("eval"));
        }
        if (events != null) events.write(result.trainingSteps(), result.scalars());
        ledger.add(result);
        results.accept(result);
    }

    private void closeEvents() throws IOException {
        if (events != null) events.close();
    }

    private static boolean passed(long since, Duration duration) {
        return Duration.ofNanos(System.nanoTime() - since).compareTo(duration) >= 0;
    }
}
