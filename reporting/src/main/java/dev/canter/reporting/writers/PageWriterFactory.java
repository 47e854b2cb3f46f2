package dev.canter.reporting.writers;

import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import dev.canter.reporting.files.RunFiles;
import dev.canter.reporting.page.ReportPage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The writer {@code html}, which keeps the run's {@code report.html} current. */
public final class PageWriterFactory implements ReportWriterFactory {
    @Override
    public String name() {
        return "html";
    }

    /** Long, because reading the metrics of a fast run can take many seconds. */
    @Override
    public Duration patience() {
        return Duration.ofSeconds(30);
    }

    @Override
    public ReportWriter open(ReportOptions options, long firstStep) {
        Path folder = options.runFolder();
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        return new PageWriter(
                new ReportPage(name).add(name, folder, options.settings()), folder.resolve(RunFiles.PAGE));
    }

    /** Ignores the reports: the page reads {@code metrics.jsonl}, which also holds those from before a resume. */
    private static final class PageWriter implements ReportWriter {
        private static final long FIRST_INTERVAL_NANOS = 3_000_000_000L;
        private static final long MAX_INTERVAL_NANOS = 20_000_000_000L;

        private final ReportPage page;
        private final Path file;
        private long intervalNanos = FIRST_INTERVAL_NANOS;
        private long writtenAt = System.nanoTime();

        PageWriter(ReportPage page, Path file) {
            this.page = page;
            this.file = file;
        }

        @Override
        public void write(Report report) {}

        @Override
        public void flush() throws IOException {
            if (System.nanoTime() - writtenAt < intervalNanos) return;
            writtenAt = System.nanoTime();
            intervalNanos = Math.min(2 * intervalNanos, MAX_INTERVAL_NANOS);
            page.writeLiveTo(file);
        }

        @Override
        public void close() throws IOException {
            page.writeTo(file);
        }
    }
}
