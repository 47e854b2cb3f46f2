package dev.canter.reporting.writers;

import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import dev.canter.reporting.files.EventFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The writer {@code tb}: one event file for each start of a run. */
public final class TensorBoardWriterFactory implements ReportWriterFactory {
    @Override
    public String name() {
        return "tb";
    }

    /** A busy file system must not cost any points. */
    @Override
    public Duration patience() {
        return Duration.ofSeconds(30);
    }

    @Override
    public ReportWriter open(ReportOptions options, long firstStep) throws IOException {
        Path folder = options.tensorboardFolder();
        if (folder == null) return report -> {};
        EventFile events = EventFile.create(folder);
        events.supersedeFrom(firstStep);
        return new Writer(events);
    }

    private record Writer(EventFile events) implements ReportWriter {
        @Override
        public void write(Report report) throws IOException {
            events.write(report.time(), report.steps(), report.scalars());
        }

        @Override
        public void flush() throws IOException {
            events.flush();
        }

        @Override
        public void close() throws IOException {
            events.close();
        }
    }
}
