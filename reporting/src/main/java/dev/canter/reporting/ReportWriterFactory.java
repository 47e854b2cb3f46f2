package dev.canter.reporting;

import dev.canter.common.Named;
import java.io.IOException;
import java.time.Duration;

/** A service that offers a {@link ReportWriter} under a name. */
public interface ReportWriterFactory extends Named {
    /** The name by which the setting {@code writer_type} selects this writer. */
    @Override
    String name();

    /** How long one call of a writer may take before the end of a run stops waiting for it. */
    default Duration patience() {
        return Duration.ofSeconds(3);
    }

    /**
     * Opens a writer, on the thread that will use it.
     *
     * @param firstStep 0 in a new run. After a resume, reports from this step on are sent again or replaced, so a
     *     writer that keeps a history should discard them.
     */
    ReportWriter open(ReportOptions options, long firstStep) throws IOException;
}
