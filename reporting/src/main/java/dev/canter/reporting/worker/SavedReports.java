package dev.canter.reporting.worker;

import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.Json;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint keeps of the reports.
 *
 * @param counters the values of {@link Counter#SAVED}
 * @param written the last report known to be in the files, after which a resume cuts them
 * @param unwritten the encoded reports between that one and the checkpoint, which a resume writes again
 */
record SavedReports(RunningTotals window, Map<Counter, Long> counters, Position written, List<byte[]> unwritten) {
    private static final int VERSION = 1;

    static SavedReports fresh(ReportOptions options) {
        RunningTotals window = new RunningTotals(options.windowSize(), options.metricNames());
        return new SavedReports(window, Map.of(), Position.BEFORE_ALL, List.of());
    }

    static SavedReports parse(String text, ReportOptions options) throws IOException {
        try {
            Json saved = Json.parse(text);
            long version = saved.get("version").asLong();
            if (version != VERSION) {
                throw new IOException("it has version " + version + ", and this release reads version " + VERSION);
            }
            Map<Counter, Long> counters = new EnumMap<>(Counter.class);
            for (Counter counter : Counter.SAVED) {
                counters.put(counter, saved.get(counter.key).asLong());
            }
            List<byte[]> unwritten = new ArrayList<>();
            for (Json report : saved.get("unwritten").items()) {
                unwritten.add(Base64.getDecoder().decode(report.text()));
                if (!(Message.decode(unwritten.getLast()) instanceof Message.Update)) {
                    throw new IOException("'unwritten' holds something other than reports");
                }
            }
            RunningTotals window = RunningTotals.read(saved.get("window"), options.windowSize(), options.metricNames());
            return new SavedReports(window, counters, Position.read(saved.get("written")), unwritten);
        } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
            throw new IOException(
                    "Cannot restore the saved reports of " + options.runFolder() + ": " + e.getMessage(), e);
        }
    }

    String toJson() {
        return Json.write(json -> {
            json.writeStartObject();
            json.writeNumberField("version", VERSION);
            for (Map.Entry<Counter, Long> counter : counters.entrySet()) {
                json.writeNumberField(counter.getKey().key, counter.getValue());
            }
            json.writeFieldName("window");
            window.writeTo(json);
            json.writeObjectFieldStart("written");
            written.writeFieldsTo(json);
            json.writeEndObject();
            json.writeArrayFieldStart("unwritten");
            for (byte[] report : unwritten) json.writeString(Base64.getEncoder().encodeToString(report));
            json.writeEndArray();
            json.writeEndObject();
        });
    }
}
