package dev.canter.reporting;

import java.io.IOException;
import java.time.Duration;

/** A service that offers a {@link ReportWriter} under a name. */
public interface ReportWriterFactory {
    /** The name that {@link ReportOptions#writers} selects. */
    String name();

    /** How long one call of a writer may take before the end of a run stops waiting for it. */
    default Duration patience() {
        return Duration.ofSeconds(3);
    }

    /**
     * Opens a writer, on the thread that will use it.
     *
     * @param firstStep whatever an earlier attempt wrote for this step or a later one is superseded; 0 in a new run
     */
    ReportWriter open(ReportOptions options, long firstStep) throws IOException;
}
