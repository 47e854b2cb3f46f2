package dev.canter.reporting.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.files.RunFiles;

/** The step and update of a report, which give its place in a run. */
record ReportPosition(long step, long update) {
    static final ReportPosition BEFORE_ALL = new ReportPosition(-1, -1);

    static ReportPosition fromJson(JsonNode json) {
        return new ReportPosition(
                Long.parseLong(json.required("step").asText()),
                Long.parseLong(json.required("update").asText()));
    }

    ObjectNode toJson() {
        return RunFiles.JSON.createObjectNode().put("step", step).put("update", update);
    }

    boolean isAfter(ReportPosition other) {
        return step != other.step ? step > other.step : update > other.update;
    }
}
