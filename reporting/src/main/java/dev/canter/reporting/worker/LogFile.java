package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.RunStatus;
import dev.canter.reporting.files.AppendFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The text log: messages, a report every few updates, and the status by elapsed time when updates are slow. */
final class LogFile implements Closeable {
    /** Scalars under this prefix are a trainer's own timings, which the log lists largest first. */
    private static final String TIMINGS = "timing/";

    private final AppendFile file;
    private final int interval;
    private final long resumedStep;
    private final ProgressSchedule pace = new ProgressSchedule();
    private boolean owesNote;

    LogFile(Path path, int interval, long resumedStep) throws IOException {
        this.file = AppendFile.open(path);
        this.interval = interval;
        this.resumedStep = resumedStep;
        this.owesNote = Files.size(path) > 0;
    }

    void line(String text) {
        line(Instant.now(), text);
    }

    void report(Report report) {
        // Reports up to the resumed step are only being repeated for the files of numbers.
        if (report.updates() % interval != 0 || report.steps() <= resumedStep) return;
        line(report.time(), StatusText.line(report));
        String timings = report.scalars().entrySet().stream()
                .filter(scalar -> scalar.getKey().startsWith(TIMINGS))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(scalar -> String.format(
                        Locale.ROOT, "%s %.3f", scalar.getKey().substring(TIMINGS.length()), scalar.getValue()))
                .collect(Collectors.joining(", "));
        if (!timings.isEmpty()) line(report.time(), timings);
        pace.postpone();
    }

    void tick(RunStatus status) {
        noteSuperseded();
        if (pace.isDue()) line(StatusText.line(status));
    }

    void flush() throws IOException {
        file.flushOrDiscard();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void line(Instant time, String text) {
        noteSuperseded();
        append(time.truncatedTo(ChronoUnit.SECONDS) + " " + text + "\n");
    }

    private void noteSuperseded() {
        if (!owesNote) return;
        owesNote = false;
        append("\n"); // sets the attempts apart, and ends a line that a kill cut short
        line("Starting again from step " + resumedStep + ": reports above for later steps are superseded.");
    }

    private void append(String text) {
        file.append(text.getBytes(StandardCharsets.UTF_8));
    }
}
