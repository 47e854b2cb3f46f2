package dev.canter.reporting.worker;

import dev.canter.common.Registry;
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
import java.util.ServiceLoader;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the training loop reports to. It keeps the run's statistics, and passes them through shared memory to the
 * {@link ReportWorker}, whose thread does all the writing. It waits for that thread only in {@link #close} and when the
 * thread is far behind. Any thread may call any method.
 */
public final class Reporter implements Recorder, AutoCloseable {
    private static final long WORKER_TIMEOUT_NANOS = 10_000_000_000L;
    private static final long CLOSE_POLL_NANOS = 500_000;

    private final StatusFile statusFile;
    private final RunningTotals totals;
    private final ReportOutbox outbox;
    private final ReportOutputs outputs;
    private final Thread worker;
    private final long clockOrigin;
    private UnaryOperator<String> messageFilter = UnaryOperator.identity();
    private boolean finished;
    private boolean closed;

    private Reporter(StatusFile statusFile, SavedReports saved, ReportOutputs outputs) {
        this.statusFile = statusFile;
        this.totals = saved.totals();
        this.clockOrigin = System.nanoTime() - statusFile.get(StatusCounter.ELAPSED);
        this.outbox = new ReportOutbox(statusFile, saved);
        this.outputs = outputs;
        this.worker = Thread.ofPlatform()
                .name("canter-report")
                .daemon()
                .start(new ReportWorker(statusFile, clockOrigin, outputs));
    }

    /** The names that {@link ReportOptions#writers} may hold, sorted. */
    public static List<String> writerNames() {
        return writers().names();
    }

    private static Registry<ReportWriterFactory> writers() {
        return new Registry<>("writer", ServiceLoader.load(ReportWriterFactory.class));
    }

    /** The option that this JVM must be started with before it can {@link #start} a reporter, if it lacks one. */
    public static Optional<String> missingJvmOption() {
        return AgronaAccess.missingOption();
    }

    /**
     * Starts reporting. The reports in the run's folder that come after {@code savedState} are superseded, and without
     * a state all of them are. The caller makes sure that no other run uses the folder.
     *
     * @param savedState a result of {@link #state}, to resume from
     * @throws IOException if a file cannot be written or the state cannot be read; earlier reports are then untouched
     * @throws dev.canter.common.BadInputException if a writer's name is unknown
     * @throws IllegalStateException if there is a {@link #missingJvmOption}
     */
    public static Reporter start(ReportOptions options, @Nullable String savedState) throws IOException {
        Optional<String> missing = missingJvmOption();
        if (missing.isPresent()) throw new IllegalStateException("Start java with the option " + missing.get());
        SavedReports saved =
                savedState == null ? SavedReports.ofNewRun(options) : SavedReports.parse(savedState, options);
        Registry<ReportWriterFactory> known = writers();
        List<ReportWriterFactory> writers = options.writers().stream()
                .map(name -> known.get("writer_type", name))
                .toList();
        ReportOutputs.requireWritable(options);
        StatusFile statusFile = StatusFile.create(options.runFolder(), saved);
        try {
            return new Reporter(statusFile, saved, new ReportOutputs(options, saved, writers));
        } catch (IOException | RuntimeException e) {
            statusFile.setOutcome(RunState.FAILED);
            statusFile.close();
            throw e;
        }
    }

    /** Reads a run's counters from any process, with no JVM option; empty if no run has started in the folder. */
    public static Optional<RunStatus> statusOf(Path runFolder) throws IOException {
        return StatusFile.read(runFolder);
    }

    /** Applies {@code filter} to every later message and warning, for example to redact secrets. */
    public synchronized void filterMessages(UnaryOperator<String> filter) {
        messageFilter = filter;
    }

    /** Adds a line to the console and the log file. Lines that come after {@link #close} are dropped. */
    public synchronized void message(String text) {
        if (!closed) outbox.send(RingMessage.ofText(RingMessage.LINE, messageFilter.apply(text)));
    }

    @Override
    public void warning(String text) {
        message(ReportOutputs.WARNING + text);
    }

    @Override
    public void collected(long steps) {
        statusFile.add(StatusCounter.STEPS, steps);
    }

    @Override
    public void time(Phase phase, long nanos) {
        statusFile.add(phase, nanos);
    }

    /** Sets the share of the run that is already done when it starts or resumes. */
    public synchronized void progress(double fraction) {
        statusFile.setDouble(StatusCounter.PROGRESS, fraction);
    }

    /**
     * Reports an update. The arguments are copied, so the caller may reuse them.
     *
     * @param steps environment steps since the run first started
     * @param updates updates since the run first started, this one included
     * @param progress the share of the run that is done, from 0 to 1
     * @param scalars further values by their full tag, such as {@code learner/value_loss}
     * @throws UncheckedIOException if the metrics cannot be written and the outbox is full; {@link #state} still holds
     *     the unwritten reports
     */
    public synchronized UpdateSummary update(
            long steps, long updates, double progress, EpisodesByStart episodes, Map<String, Double> scalars) {
        long now = elapsedNanos();
        totals.add(updates, steps, now, episodes);
        EpisodeTotals window = totals.recent().window();
        UpdateSummary summary = new UpdateSummary(
                steps,
                updates,
                progress,
                now / 1e9,
                steps * 1e9 / Math.max(now, 1),
                totals.episodes(),
                window.meanReturn(),
                window.meanMetrics(),
                totals.recent().lastCompleteStart());
        statusFile.setTotals(totals);
        statusFile.set(StatusCounter.UPDATES, updates);
        statusFile.setDouble(StatusCounter.PROGRESS, progress);
        if (progress > 0 && totals.recentStepsPerSecond() > 0) {
            // The estimate uses the recent speed, because the first updates are slow until the JIT has compiled them.
            double nanosLeft = 1e9 * (double) steps * (1 - progress) / progress / totals.recentStepsPerSecond();
            statusFile.set(StatusCounter.EXPECTED_END, (long) (now + nanosLeft));
        }
        Map<String, Double> all = builtInScalars(summary, window);
        scalars.forEach(all::putIfAbsent);
        outbox.send(RingMessage.ofReport(new Report(steps, updates, progress, Instant.now(), all)));
        awaitOutboxSpace();
        return summary;
    }

    /** Holds training back while too many reports are unwritten, so that none is dropped and memory stays bounded. */
    private void awaitOutboxSpace() {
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
                    wait(1); // This releases the monitor, so that a signal handler can still log a message.
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                if (!closed) outbox.poll();
            }
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** The window as it would be if it ended with this update; empty if it has too few episodes for a decision. */
    public synchronized Optional<EpisodeTotals> episodesToDecideBy(long update) {
        return totals.recent().windowForDecision(update);
    }

    /**
     * Keeps episodes that began up to this update out of later means. A resume that has restarted the running episodes
     * calls this, because the episodes of those updates that did end are only the short ones.
     */
    public synchronized void restartEpisodesAfter(long update) {
        totals.recent().restartAfter(update);
    }

    /** For a resume that changes the task: discards the means, which stay absent until new episodes have ended. */
    public synchronized void forgetEpisodesUpTo(long update) {
        totals.recent().forgetUpTo(update);
        statusFile.setTotals(totals);
    }

    private Map<String, Double> builtInScalars(UpdateSummary summary, EpisodeTotals window) {
        Map<String, Double> scalars = new LinkedHashMap<>();
        summary.reward().ifPresent(reward -> scalars.put(ReportTags.REWARD, reward));
        scalars.put(ReportTags.EPISODES, (double) summary.episodes());
        window.meanLength().ifPresent(length -> scalars.put(ReportTags.EPISODE_LENGTH, length));
        summary.metrics().forEach((name, mean) -> scalars.put(ReportTags.METRICS + name, mean));
        scalars.put(ReportTags.SPEED, summary.stepsPerSecond());
        scalars.put(ReportTags.RECENT_SPEED, totals.recentStepsPerSecond());
        scalars.put(ReportTags.SECONDS, summary.seconds());
        ReportTags.TIME_SPLIT.forEach((part, tag) -> scalars.put(tag, statusFile.get(part) / 1e9));
        return scalars;
    }

    /** The live counters, as of now. */
    public RunStatus status() {
        return StatusFile.status(
                RunState.RUNNING,
                counter -> counter == StatusCounter.ELAPSED ? elapsedNanos() : statusFile.get(counter));
    }

    /** The JSON to keep in a checkpoint, as of the last update. */
    public synchronized String state() {
        Map<StatusCounter, Long> counters = new EnumMap<>(StatusCounter.class);
        for (StatusCounter counter : StatusCounter.SAVED) counters.put(counter, statusFile.get(counter));
        counters.put(StatusCounter.ELAPSED, elapsedNanos());
        return outbox.save(totals, counters).toJson();
    }

    /** Ends the progress display and sets the state that the status shows. Only the first call counts. */
    public synchronized void finish(RunState outcome) {
        if (finished) return;
        statusFile.setOutcome(outcome);
        outbox.send(RingMessage.ofText(RingMessage.FINISH, outcome.name()));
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
        outbox.send(new byte[] {RingMessage.CLOSE});
        awaitWorker();
        try {
            statusFile.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives up when the heartbeat stops, as it does while the worker hangs in a call of the file system. */
    private void awaitWorker() {
        boolean interrupted = false;
        long heartbeat = -1;
        long heartbeatNanos = System.nanoTime();
        while (worker.isAlive() && System.nanoTime() - heartbeatNanos < WORKER_TIMEOUT_NANOS) {
            outbox.poll();
            LockSupport.unpark(worker);
            LockSupport.parkNanos(CLOSE_POLL_NANOS);
            interrupted |= Thread.interrupted();
            if (statusFile.get(StatusCounter.HEARTBEAT) != heartbeat) {
                heartbeat = statusFile.get(StatusCounter.HEARTBEAT);
                heartbeatNanos = System.nanoTime();
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }

    private long elapsedNanos() {
        return System.nanoTime() - clockOrigin;
    }
}
