package dev.canter.reporting.worker;

import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import java.util.Objects;

/** A user's writer, which does whatever a test sets. */
public final class ScriptedWriterFactory implements ReportWriterFactory {
    static volatile ReportWriter script;

    @Override
    public String name() {
        return "scripted";
    }

    @Override
    public ReportWriter open(ReportOptions options, long firstStep) {
        return Objects.requireNonNull(script, "no script");
    }
}
