package dev.canter.reporting.writers;

import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import dev.canter.reporting.files.EventFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The writer {@code tb}, which starts a new TensorBoard event file at each start or resume of a run. */
public final class TensorBoardWriterFactory implements ReportWriterFactory {
    @Override
    public String name() {
        return "tb";
    }

    /** Long, so that no points are lost when the file system is busy. */
    @Override
    public Duration patience() {
        return Duration.ofSeconds(30);
    }

    @Override
    public ReportWriter open(ReportOptions options, long firstStep) throws IOException {
        Path folder = options.tensorboardFolder();
        if (folder == null) return _ -> {};
        EventFile events = EventFile.create(folder);
        events.supersedeFrom(firstStep);
        return events;
    }
}
