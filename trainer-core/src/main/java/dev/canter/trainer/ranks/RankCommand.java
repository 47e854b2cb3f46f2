package dev.canter.trainer.ranks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** What the leader has the followers do next. */
public sealed interface RankCommand {
    /**
     * Collect and learn, from this point of the run.
     *
     * @param compare whether to reply with a digest of the weights
     */
    record Iterate(long steps, long updates, boolean compare) implements RankCommand {}

    /** Hand in the rank's part of the resume state. */
    record Save() implements RankCommand {}

    /** Close the environments, as the run is saved for the last time. */
    record Close() implements RankCommand {}

    /** Only reply: the leader is busy, and wants to hear of signals. */
    record Poll() implements RankCommand {}

    /**
     * The run is saved and over; this has no reply.
     *
     * @param ending the name of how it ended
     * @param signal the number of the signal that stopped it, or 0
     */
    record End(String ending, int signal, boolean requeues, long steps, long updates) implements RankCommand {}

    default byte[] encode() {
        ObjectNode json = Wire.object().put("order", getClass().getSimpleName());
        switch (this) {
            case Iterate(long steps, long updates, boolean compare) ->
                json.put("steps", steps).put("updates", updates).put("compare", compare);
            case End(String ending, int signal, boolean requeues, long steps, long updates) ->
                json.put("steps", steps)
                        .put("updates", updates)
                        .put("ending", ending)
                        .put("signal", signal)
                        .put("requeues", requeues);
            case Save _, Close _, Poll _ -> {}
        }
        return Wire.encode(json);
    }

    static RankCommand decode(byte[] bytes) {
        JsonNode json = Wire.decode(bytes);
        long steps = json.path("steps").asLong();
        long updates = json.path("updates").asLong();
        return switch (json.path("order").asText()) {
            case "Iterate" -> new Iterate(steps, updates, json.path("compare").asBoolean());
            case "Save" -> new Save();
            case "Close" -> new Close();
            case "Poll" -> new Poll();
            case "End" ->
                new End(
                        json.path("ending").asText(),
                        json.path("signal").asInt(),
                        json.path("requeues").asBoolean(),
                        steps,
                        updates);
            default -> throw new IllegalStateException("rank 0 sent an unknown order: " + json);
        };
    }
}
