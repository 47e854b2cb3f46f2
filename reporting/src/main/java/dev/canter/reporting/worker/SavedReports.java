package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.ReportOptions;
import dev.canter.reporting.files.RunFiles;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The state of the {@link Reporter} that a checkpoint holds.
 *
 * @param counters the values of {@link StatusCounter#SAVED}
 * @param lastWritten the last report known to be in the files; a resume discards what they hold after it
 * @param unwritten the encoded reports between that one and the checkpoint, which a resume writes again
 */
record SavedReports(
        RunningTotals totals, Map<StatusCounter, Long> counters, ReportPosition lastWritten, List<byte[]> unwritten) {
    private static final int VERSION = 1;

    static SavedReports ofNewRun(ReportOptions options) {
        var totals = new RunningTotals(options.windowSize(), options.metricNames());
        return new SavedReports(totals, Map.of(), ReportPosition.BEFORE_ALL, List.of());
    }

    static SavedReports parse(String text, ReportOptions options) throws IOException {
        try {
            JsonNode json = RunFiles.JSON.readTree(text);
            long version = json.required("version").asLong();
            if (version != VERSION) {
                throw new IOException("it has version " + version + ", and this release reads version " + VERSION);
            }
            Map<StatusCounter, Long> counters = new EnumMap<>(StatusCounter.class);
            for (StatusCounter counter : StatusCounter.SAVED) {
                counters.put(counter, json.required(counter.key).asLong());
            }
            List<byte[]> unwritten = new ArrayList<>();
            for (JsonNode report : json.required("unwritten")) {
                unwritten.add(Base64.getDecoder().decode(report.asText()));
                RingMessage.toReport(unwritten.getLast()); // A damaged report must fail here, not in the worker.
            }
            var totals = new RunningTotals(options.windowSize(), options.metricNames());
            totals.restore(Format1Episodes.upgradeWindow(json.required("window"), options.metricNames()));
            return new SavedReports(totals, counters, ReportPosition.fromJson(json.required("written")), unwritten);
        } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
            throw new IOException(
                    "Cannot restore the saved reports of " + options.runFolder() + ": " + e.getMessage(), e);
        }
    }

    String toJson() {
        ObjectNode json = RunFiles.JSON.createObjectNode().put("version", VERSION);
        counters.forEach((counter, value) -> json.put(counter.key, value));
        json.set("window", totals.toJson());
        json.set("written", lastWritten.toJson());
        unwritten.forEach(json.putArray("unwritten")::add); // in Base64
        return json.toString();
    }
}
