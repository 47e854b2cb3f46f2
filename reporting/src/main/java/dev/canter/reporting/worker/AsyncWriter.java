package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import java.util.ArrayList;
import java.util.List;

/** Opens and calls one {@link ReportWriter} on its own thread, to which it passes the reports in batches. */
final class AsyncWriter {
    private final OutputThread thread;
    private List<OutputGuard.IoAction> batch = new ArrayList<>();

    /** Used only by the output thread. If opening fails, this placeholder discards the reports. */
    private ReportWriter writer = _ -> {};

    AsyncWriter(ReportWriterFactory factory, ReportOptions options, long firstStep, OutputThread thread) {
        this.thread = thread;
        thread.submit(List.of(() -> {
            writer = factory.open(options, firstStep);
            writer.flush();
        }));
    }

    void write(Report report) {
        batch.add(() -> writer.write(report));
    }

    void flush() {
        if (batch.isEmpty()) return;
        batch.add(() -> writer.flush());
        thread.submitOrDrop(batch);
        batch = new ArrayList<>();
    }

    void close() {
        thread.submit(List.of(() -> writer.close()));
    }
}
