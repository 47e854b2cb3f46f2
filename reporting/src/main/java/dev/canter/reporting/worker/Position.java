package dev.canter.reporting.worker;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.reporting.Report;
import dev.canter.reporting.files.Json;
import java.io.IOException;

/** The place of a report in a run. */
record Position(long step, long update) {
    static final Position BEFORE_ALL = new Position(-1, -1);

    static Position of(Report report) {
        return new Position(report.steps(), report.updates());
    }

    static Position read(Json json) throws IOException {
        return new Position(json.get("step").asLong(), json.get("update").asLong());
    }

    boolean isAfter(Position other) {
        return step != other.step ? step > other.step : update > other.update;
    }

    void writeFieldsTo(JsonGenerator json) throws IOException {
        json.writeNumberField("step", step);
        json.writeNumberField("update", update);
    }
}
