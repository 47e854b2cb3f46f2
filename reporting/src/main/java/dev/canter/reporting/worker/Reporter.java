package dev.canter.reporting.worker;

import dev.canter.reporting.Phase;
import dev.canter.reporting.Recorder;
import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriterFactory;
import dev.canter.reporting.RunState;
import dev.canter.reporting.RunStatus;
import dev.canter.transport.AgronaAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A trainer's end of the reports. It passes figures through shared memory to a worker thread that does all the writing,
 * and waits for that thread only in {@link #close} and when it is far behind. Any thread may call any method.
 */
public final class Reporter implements Recorder, AutoCloseable {
    private static final long WORKER_PATIENCE_NANOS = 10_000_000_000L;
    private static final long CLOSE_POLL_NANOS = 500_000;

    private final StatusFile board;
    private final RunningTotals window;
    private final Outbox outbox;
    private final Outputs outputs;
    private final Thread worker;
    private final long clockOrigin;
    private UnaryOperator<String> messageFilter = UnaryOperator.identity();
    private boolean finished;
    private boolean closed;

    private Reporter(StatusFile board, SavedReports state, Outputs outputs) {
        this.board = board;
        this.window = state.window();
        this.clockOrigin = System.nanoTime() - board.get(Counter.ELAPSED);
        this.outbox = new Outbox(board, state);
        this.outputs = outputs;
        this.worker = Thread.ofPlatform().name("canter-report").daemon().start(new Worker(board, clockOrigin, outputs));
    }

    /** The names that {@link ReportOptions#writers} may hold, sorted. */
    public static List<String> writerNames() {
        return List.copyOf(NamedWriter.factories().keySet());
    }

    /** The option that this JVM must be started with before it can {@link #start} a reporter, if it lacks one. */
    public static Optional<String> missingJvmOption() {
        return AgronaAccess.missingOption();
    }

    /**
     * Starts reporting, and supersedes whatever the folder holds from after {@code savedState}: everything, if there is
     * none. The caller makes sure that no other run uses the folder.
     *
     * @param savedState a result of {@link #state}, to resume from
     * @throws IOException if a file cannot be written or the state cannot be read; earlier reports are then untouched
     * @throws IllegalArgumentException if a writer's name is unknown
     * @throws IllegalStateException if there is a {@link #missingJvmOption}
     */
    public static Reporter start(ReportOptions options, @Nullable String savedState) throws IOException {
        Optional<String> missing = missingJvmOption();
        if (missing.isPresent()) throw new IllegalStateException("Start java with the option " + missing.get());
        SavedReports state = savedState == null ? SavedReports.fresh(options) : SavedReports.parse(savedState, options);
        List<ReportWriterFactory> writers = NamedWriter.select(options.writers());
        Outputs.requireWritable(options);
        StatusFile board = StatusFile.create(options.runFolder(), state);
        try {
            return new Reporter(board, state, new Outputs(options, state, writers));
        } catch (IOException | RuntimeException e) {
            board.showOutcome(RunState.FAILED);
            board.close();
            throw e;
        }
    }

    /** Reads a run's counters from any process, with no JVM option; empty if no run has started in the folder. */
    public static Optional<RunStatus> statusOf(Path runFolder) throws IOException {
        return StatusFile.read(runFolder);
    }

    /** Has every later message and warning pass through {@code filter}, such as one that takes secrets out. */
    public synchronized void filterMessages(UnaryOperator<String> filter) {
        messageFilter = filter;
    }

    /** Adds a line to the console and the log file. Lines that come after {@link #close} are dropped. */
    public synchronized void message(String text) {
        if (!closed) outbox.send(new Message.Line(messageFilter.apply(text)));
    }

    @Override
    public void warning(String text) {
        message(Outputs.WARNING + text);
    }

    @Override
    public void collected(long steps) {
        board.add(Counter.STEPS, steps);
    }

    @Override
    public void time(Phase phase, long nanos) {
        board.add(phase, nanos);
    }

    /** Sets the share of the run that is done at its start. */
    public synchronized void progress(double fraction) {
        board.setFraction(Counter.PROGRESS, fraction);
    }

    /**
     * Reports an update. The arguments are copied, so the caller may reuse them.
     *
     * @param steps environment steps since the run first started
     * @param updates updates since then, this one included
     * @param progress the share of the run that is done, from 0 to 1
     * @param scalars further values by their full tag, such as {@code learner/value_loss}
     * @throws UncheckedIOException if no more rows can wait for a file that cannot be written; {@link #state} has them
     */
    public synchronized UpdateSummary update(
            long steps, long updates, double progress, EpisodesByStart episodes, Map<String, Double> scalars) {
        long now = elapsed();
        window.add(updates, steps, now, episodes);
        EpisodeTotals recent = window.episodes();
        UpdateSummary summary = new UpdateSummary(
                steps,
                updates,
                progress,
                now / 1e9,
                steps * 1e9 / Math.max(now, 1),
                window.allEpisodes(),
                recent.meanReturn(),
                recent.meanMetrics(),
                window.recent().lastUpdate());
        board.show(window, summary.reward());
        board.set(Counter.UPDATES, updates);
        board.setFraction(Counter.PROGRESS, progress);
        if (progress > 0 && window.stepsPerSecond() > 0) {
            // At the recent speed: the first updates run before the compiler has done its work.
            double nanosLeft = 1e9 * (double) steps * (1 - progress) / progress / window.stepsPerSecond();
            board.set(Counter.EXPECTED_END, (long) (now + nanosLeft));
        }
        Map<String, Double> all = ownScalars(summary, recent);
        scalars.forEach(all::putIfAbsent);
        outbox.send(new Message.Update(new Report(steps, updates, progress, Instant.now(), all)));
        awaitRoom();
        return summary;
    }

    /** Holds training back while too many reports are unwritten, so that none is dropped and memory stays bounded. */
    private void awaitRoom() {
        boolean interrupted = false;
        try {
            while (!closed && outbox.isFull()) {
                if (!worker.isAlive()) throw new IllegalStateException("the report worker has ended");
                outputs.metricsFailure().ifPresent(failure -> {
                    throw new UncheckedIOException(
                            failure.getMessage() + "; make room and run the same command again", failure);
                });
                LockSupport.unpark(worker);
                try {
                    wait(1); // releases the monitor, so that a signal's message need not wait
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                if (!closed) outbox.pump();
            }
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** The window as it would be if it ended with this update; empty if it holds too few episodes to decide by. */
    public synchronized Optional<EpisodeTotals> episodesToDecideBy(long update) {
        return window.recent().toDecideBy(update);
    }

    /** For a resume that lost running episodes: those of their updates that did end are only the short ones. */
    public synchronized void restartEpisodesAfter(long update) {
        window.recent().restartAfter(update);
    }

    /** For a resume that changes the task: there are no means until it has episodes of its own. */
    public synchronized void forgetEpisodesUpTo(long update) {
        window.recent().forgetUpTo(update);
        board.show(window, window.episodes().meanReturn());
    }

    private Map<String, Double> ownScalars(UpdateSummary summary, EpisodeTotals recent) {
        Map<String, Double> scalars = new LinkedHashMap<>();
        summary.reward().ifPresent(reward -> scalars.put(Tags.REWARD, reward));
        scalars.put(Tags.EPISODES, (double) summary.episodes());
        recent.meanLength().ifPresent(length -> scalars.put(Tags.EPISODE_LENGTH, length));
        summary.metrics().forEach((name, mean) -> scalars.put(Tags.METRICS + name, mean));
        scalars.put(Tags.SPEED, summary.stepsPerSecond());
        scalars.put(Tags.RECENT_SPEED, window.stepsPerSecond());
        scalars.put(Tags.SECONDS, summary.seconds());
        Tags.TIME_SPLIT.forEach((part, tag) -> scalars.put(tag, board.get(part) / 1e9));
        return scalars;
    }

    /** The live counters, as of now. */
    public RunStatus status() {
        return StatusFile.status(
                RunState.RUNNING, counter -> counter == Counter.ELAPSED ? elapsed() : board.get(counter));
    }

    /** The JSON to keep in a checkpoint, as of the last update. */
    public synchronized String state() {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.SAVED) counters.put(counter, board.get(counter));
        counters.put(Counter.ELAPSED, elapsed());
        return outbox.save(window, counters).toJson();
    }

    /** Ends the progress display and sets the state that the status shows. Only the first call counts. */
    public synchronized void finish(RunState outcome) {
        if (finished) return;
        board.showOutcome(outcome);
        outbox.send(new Message.Finish(outcome));
        finished = true;
    }

    /**
     * Waits until everything is written, giving up only on an output that is stuck. A run that was not finished counts
     * as {@code stopped}. Closing twice is harmless.
     */
    @Override
    public synchronized void close() {
        if (closed) return;
        finish(RunState.STOPPED);
        closed = true;
        outbox.send(new Message.Close());
        awaitWorker();
        try {
            board.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitWorker() {
        boolean interrupted = false;
        long heartbeat = -1;
        long heardAt = System.nanoTime();
        while (worker.isAlive() && System.nanoTime() - heardAt < WORKER_PATIENCE_NANOS) {
            outbox.pump();
            LockSupport.unpark(worker);
            LockSupport.parkNanos(CLOSE_POLL_NANOS);
            interrupted |= Thread.interrupted();
            if (board.get(Counter.HEARTBEAT) != heartbeat) {
                heartbeat = board.get(Counter.HEARTBEAT);
                heardAt = System.nanoTime();
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }

    private long elapsed() {
        return System.nanoTime() - clockOrigin;
    }
}
