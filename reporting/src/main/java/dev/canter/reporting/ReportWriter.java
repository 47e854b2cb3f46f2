package dev.canter.reporting;

import java.io.Closeable;
import java.io.IOException;

/**
 * Receives every update's report, in order, on a thread of its own. A writer that throws or blocks is mentioned once in
 * the log, and holds up neither training nor the other writers. One that is merely slow misses nothing: training waits
 * for it once it is far behind.
 */
@FunctionalInterface
public interface ReportWriter extends Closeable {
    void write(Report report) throws IOException;

    /** Follows each batch of reports, and should make them outlast a kill of the process. */
    default void flush() throws IOException {}

    @Override
    default void close() throws IOException {}
}
