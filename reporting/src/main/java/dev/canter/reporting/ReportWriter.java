package dev.canter.reporting;

import java.io.Closeable;
import java.io.IOException;

/**
 * Receives the report of every update, in order, on a thread of its own. If a writer throws or blocks, the log gets one
 * warning, and training and the other writers go on. A writer that is only slow misses no report, because training
 * waits for it once it is far behind.
 */
@FunctionalInterface
public interface ReportWriter extends Closeable {
    void write(Report report) throws IOException;

    /** Is called after each batch of reports. It should store them, so that they survive a kill of the process. */
    default void flush() throws IOException {}

    @Override
    default void close() throws IOException {}
}
