package dev.canter.reporting.worker;

import dev.canter.common.files.OutputFiles;
import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriterFactory;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.AppendFile;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Everything that the worker writes to. Whatever goes wrong with one output becomes a warning on the others. */
final class Outputs {
    static final String WARNING = "Warning: ";
    private static final Duration CONSOLE_PATIENCE = Duration.ofSeconds(3);

    private final Queue<String> troubles = new ConcurrentLinkedQueue<>();
    private final OutputGuard metricsGuard = new OutputGuard(RunFiles.METRICS, troubles::add);
    private final OutputGuard logGuard = new OutputGuard("The log file", troubles::add);
    private final MetricsFile metrics;
    private final LogFile log;
    private final ConsoleView console;
    private final List<NamedWriter> writers = new ArrayList<>();
    private final List<OutputThread> lanes = new ArrayList<>();
    private volatile @Nullable IOException metricsFailure;

    Outputs(ReportOptions options, SavedReports state, List<ReportWriterFactory> factories) throws IOException {
        log = new LogFile(
                options.logFile(), options.logInterval(), state.window().allSteps());
        try {
            metrics = new MetricsFile(options.runFolder(), state.written());
        } catch (IOException e) {
            log.close();
            throw e;
        }
        console = new ConsoleView(options.console(), options.terminal(), newLane("The console", CONSOLE_PATIENCE));
        for (ReportWriterFactory factory : factories) {
            OutputThread lane = newLane("The writer '" + factory.name() + "'", factory.patience());
            writers.add(new NamedWriter(factory, options, state.written().step() + 1, lane));
        }
    }

    /** Finds what cannot be written before anything is changed. */
    static void requireWritable(ReportOptions options) throws IOException {
        AppendFile.open(options.logFile()).close();
        AppendFile.open(options.runFolder().resolve(RunFiles.METRICS)).close();
        Path events = options.tensorboardFolder();
        if (events != null
                && options.writers().contains("tb")
                && !Files.isWritable(OutputFiles.createFolders(events))) {
            throw new AccessDeniedException(events.toString());
        }
    }

    private OutputThread newLane(String name, Duration patience) {
        lanes.add(new OutputThread(new OutputGuard(name, troubles::add), patience));
        return lanes.getLast();
    }

    void start() {
        writers.forEach(NamedWriter::open);
    }

    void report(Report report) {
        metricsGuard.run(() -> metrics.write(report));
        log.report(report);
        for (NamedWriter writer : writers) writer.write(report);
    }

    void line(String text) {
        log.line(text);
        console.line(text);
    }

    void tick(RunStatus status) {
        log.tick(status);
        console.tick(status);
    }

    void finish(RunStatus status) {
        log.line(StatusText.line(status));
        console.finish(status);
    }

    /**
     * On return the reports outlast a kill, except in an output that has failed or fallen behind. Calls {@code pause}
     * over and over while an output that is far behind catches up.
     */
    void flush(Runnable pause) {
        // The metrics come first, as a writer may read them.
        metricsGuard.run(this::flushMetrics);
        writers.forEach(NamedWriter::flush);
        flushText();
        for (OutputThread lane : lanes) {
            lane.awaitBriefly();
            while (lane.isFull() && !lane.checkStuck()) pause.run();
        }
    }

    private void flushMetrics() throws IOException {
        try {
            metrics.flush();
            metricsFailure = null;
        } catch (IOException e) {
            metricsFailure = e;
            throw e;
        }
    }

    /** Why rows of the metrics still wait in memory after the last flush, if they do. Any thread may ask. */
    Optional<IOException> metricsFailure() {
        return Optional.ofNullable(metricsFailure);
    }

    private void flushText() {
        for (String trouble = troubles.poll(); trouble != null; trouble = troubles.poll()) line(WARNING + trouble);
        logGuard.run(log::flush);
    }

    /** Closes everything, calling {@code pause} over and over while slow outputs finish. */
    void close(Runnable pause) {
        metricsGuard.run(metrics::close);
        writers.forEach(NamedWriter::close);
        awaitLanes(pause);
        flushText();
        logGuard.run(log::close);
        flushText(); // the log's own failure still reaches the console
        awaitLanes(pause);
        lanes.forEach(OutputThread::shutDown);
    }

    private void awaitLanes(Runnable pause) {
        for (OutputThread lane : lanes) {
            while (!lane.isIdle() && !lane.checkStuck()) pause.run();
        }
    }
}
