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

/**
 * Everything that the {@link ReportWorker} writes to: the metrics, the log, the console and the selected writers. A
 * failure of one output becomes a warning in the log and on the console, and the others go on.
 */
final class ReportOutputs {
    static final String WARNING = "Warning: ";
    private static final Duration CONSOLE_TIMEOUT = Duration.ofSeconds(3);

    private final Queue<String> pendingWarnings = new ConcurrentLinkedQueue<>();
    private final OutputGuard metricsGuard = new OutputGuard(RunFiles.METRICS, pendingWarnings::add);
    private final OutputGuard logGuard = new OutputGuard("The log file", pendingWarnings::add);
    private final AppendFile metrics;
    private final LogFile log;
    private final ConsoleView console;
    private final List<AsyncWriter> writers = new ArrayList<>();
    private final List<OutputThread> threads = new ArrayList<>();
    private volatile @Nullable IOException metricsFailure;

    ReportOutputs(ReportOptions options, SavedReports saved, List<ReportWriterFactory> factories) throws IOException {
        log = new LogFile(
                options.logFile(), options.logInterval(), saved.totals().steps());
        try {
            metrics = MetricsFile.open(options.runFolder(), saved.lastWritten());
        } catch (IOException e) {
            log.close();
            throw e;
        }
        console = new ConsoleView(options.console(), options.terminal(), newThread("The console", CONSOLE_TIMEOUT));
        for (ReportWriterFactory factory : factories) {
            OutputThread thread = newThread("The writer '" + factory.name() + "'", factory.patience());
            writers.add(new AsyncWriter(factory, options, saved.lastWritten().step() + 1, thread));
        }
    }

    /** Fails if an output cannot be written. It is called first, so that a failed start keeps the earlier reports. */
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

    private OutputThread newThread(String name, Duration timeout) {
        threads.add(new OutputThread(new OutputGuard(name, pendingWarnings::add), timeout));
        return threads.getLast();
    }

    void writeReport(Report report) {
        metricsGuard.run(() -> metrics.append(MetricsFile.line(report)));
        log.writeReport(report);
        for (AsyncWriter writer : writers) writer.write(report);
    }

    void writeLine(String text) {
        log.writeLine(text);
        console.printLine(text);
    }

    void showProgress(RunStatus status) {
        log.writeStatusIfDue(status);
        console.showProgress(status);
    }

    void finish(RunStatus status) {
        log.writeLine(StatusText.line(status));
        console.finish(status);
    }

    /**
     * Stores the reports so that they survive a kill, except in an output that has failed or fallen behind. While it
     * waits for an output whose queue is full, it calls {@code idle} repeatedly.
     */
    void flush(Runnable idle) {
        // The metrics come first, as a writer may read them.
        metricsGuard.run(this::flushMetrics);
        writers.forEach(AsyncWriter::flush);
        flushLog();
        for (OutputThread thread : threads) {
            thread.awaitBriefly();
            while (thread.isFull() && !thread.checkStuck()) idle.run();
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

    /** The exception of the last flush of the metrics, if that failed. Any thread may call this. */
    Optional<IOException> metricsFailure() {
        return Optional.ofNullable(metricsFailure);
    }

    private void flushLog() {
        while (!pendingWarnings.isEmpty()) writeLine(WARNING + pendingWarnings.remove());
        logGuard.run(log::flush);
    }

    /** Closes everything, and calls {@code idle} repeatedly while it waits for slow outputs. */
    void close(Runnable idle) {
        metricsGuard.run(metrics::close);
        writers.forEach(AsyncWriter::close);
        awaitThreads(idle);
        flushLog();
        logGuard.run(log::close);
        flushLog(); // If closing the log failed, this prints the warning on the console.
        awaitThreads(idle);
        threads.forEach(OutputThread::shutDown);
    }

    private void awaitThreads(Runnable idle) {
        for (OutputThread thread : threads) {
            while (!thread.isIdle() && !thread.checkStuck()) idle.run();
        }
    }
}
