package dev.canter.reporting.worker;

import dev.canter.reporting.Report;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.ReportWriter;
import dev.canter.reporting.ReportWriterFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** Drives a writer that was chosen by name, in batches on its own lane. */
final class NamedWriter {
    private final ReportWriterFactory factory;
    private final ReportOptions options;
    private final long firstStep;
    private final OutputThread lane;
    private List<OutputGuard.Task> batch = new ArrayList<>();
    private ReportWriter writer = report -> {}; // stays so if opening fails; only the lane's thread touches it

    NamedWriter(ReportWriterFactory factory, ReportOptions options, long firstStep, OutputThread lane) {
        this.factory = factory;
        this.options = options;
        this.firstStep = firstStep;
        this.lane = lane;
    }

    static SortedMap<String, ReportWriterFactory> factories() {
        SortedMap<String, ReportWriterFactory> factories = new TreeMap<>();
        for (ReportWriterFactory factory : ServiceLoader.load(ReportWriterFactory.class)) {
            factories.putIfAbsent(factory.name(), factory);
        }
        return factories;
    }

    static List<ReportWriterFactory> select(List<String> names) {
        SortedMap<String, ReportWriterFactory> known = factories();
        List<ReportWriterFactory> selected = new ArrayList<>();
        for (String name : names) {
            ReportWriterFactory factory = known.get(name);
            if (factory == null) {
                throw new IllegalArgumentException(
                        "There is no writer '" + name + "'. The known ones are: " + String.join(", ", known.keySet()));
            }
            selected.add(factory);
        }
        return selected;
    }

    void open() {
        lane.submit(List.of(() -> {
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
        lane.submit(batch);
        batch = new ArrayList<>();
    }

    void close() {
        lane.submitRegardless(List.of(() -> writer.close()));
    }
}
