package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.AppendFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the text log: every message, a report every few updates, and the status in between if updates are slow. */
final class LogFile implements Closeable {
    /** Scalars under this prefix are a trainer's own timings, which the log lists largest first. */
    private static final String TIMINGS = "timing/";

    private final AppendFile file;
    private final int updatesPerReport;
    private final long resumedStep;
    private final ProgressSchedule schedule = new ProgressSchedule();
    private boolean resumeNotePending;

    LogFile(Path path, int updatesPerReport, long resumedStep) throws IOException {
        this.file = AppendFile.open(path);
        this.updatesPerReport = updatesPerReport;
        this.resumedStep = resumedStep;
        this.resumeNotePending = Files.size(path) > 0;
    }

    void writeLine(String text) {
        writeLine(Instant.now(), text);
    }

    void writeReport(Report report) {
        // A resume sends some earlier reports again for the metrics and the writers. The log does not repeat them.
        if (report.updates() % updatesPerReport != 0 || report.steps() <= resumedStep) return;
        writeLine(report.time(), StatusText.line(report));
        String timings = report.scalars().entrySet().stream()
                .filter(scalar -> scalar.getKey().startsWith(TIMINGS))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(scalar -> String.format(
                        Locale.ROOT, "%s %.3f", scalar.getKey().substring(TIMINGS.length()), scalar.getValue()))
                .collect(Collectors.joining(", "));
        if (!timings.isEmpty()) writeLine(report.time(), timings);
        schedule.postpone();
    }

    void writeStatusIfDue(RunStatus status) {
        writeResumeNote();
        if (schedule.isDue()) writeLine(StatusText.line(status));
    }

    void flush() throws IOException {
        file.flushOrDiscard();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void writeLine(Instant time, String text) {
        writeResumeNote();
        file.append(time.truncatedTo(ChronoUnit.SECONDS) + " " + text + "\n");
    }

    /** Marks where this process continues an existing log. */
    private void writeResumeNote() {
        if (!resumeNotePending) return;
        resumeNotePending = false;
        file.append("\n"); // This also ends a line that a kill cut short.
        writeLine("Starting again from step " + resumedStep + ": reports above for later steps are superseded.");
    }
}
