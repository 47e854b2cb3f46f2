package dev.canter.trainer.ranks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.reporting.Phase;
import dev.canter.trainer.run.StopCause;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A follower's answer to an order.
 *
 * @param nanos the time in each phase since the last reply
 * @param digest of the weights, if the order asked for it
 */
record Reply(
        Optional<UpdateStats> tally,
        FaultCounts mishaps,
        Map<Phase, Long> nanos,
        List<String> warnings,
        Optional<StopCause> stop,
        String digest) {
    byte[] encode() {
        ObjectNode json = Wire.object()
                .put("dropped", mishaps.droppedSteps())
                .put("restarts", mishaps.workerRestarts())
                .put("digest", digest);
        tally.ifPresent(own -> json.set("tally", own.toJson()));
        nanos.forEach((phase, time) -> json.put(phase.name(), time));
        warnings.forEach(json.putArray("warnings")::add);
        stop.ifPresent(cause -> {
            json.put("stop", cause.description());
            cause.signal().ifPresent(signal -> json.put("signal", signal));
        });
        return Wire.encode(json);
    }

    static Reply decode(byte[] bytes, List<String> metrics) {
        JsonNode json = Wire.decode(bytes);
        Map<Phase, Long> nanos = new EnumMap<>(Phase.class);
        for (Phase phase : Phase.values()) {
            nanos.put(phase, json.path(phase.name()).asLong());
        }
        OptionalInt signal =
                json.has("signal") ? OptionalInt.of(json.path("signal").asInt()) : OptionalInt.empty();
        return new Reply(
                json.optional("tally").map(tally -> UpdateStats.of(tally, metrics)),
                new FaultCounts(
                        json.path("dropped").asLong(), json.path("restarts").asLong()),
                nanos,
                json.path("warnings").valueStream().map(JsonNode::asText).toList(),
                json.optional("stop").map(cause -> new StopCause(cause.asText(), signal)),
                json.path("digest").asText());
    }
}
