package dev.canter.trainer.ranks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.worker.EpisodesByStart;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * What an update came to, on one rank or on all.
 *
 * @param learner the learner's metrics, without their prefix
 * @param scalars the trainer's further figures, by full tag
 */
public record UpdateStats(
        long steps, EpisodesByStart episodes, Map<String, Double> learner, Map<String, Double> scalars) {
    private static final String UNREPORTED = "unreported_update";

    /**
     * Sums steps and episodes, and averages the rest over the ranks that have it: the learner's metrics by steps, and
     * scalars by ranks.
     */
    static UpdateStats merge(List<UpdateStats> ranks, List<String> metrics) {
        var episodes = new EpisodesByStart(metrics);
        ranks.forEach(rank -> episodes.addAll(rank.episodes));
        return new UpdateStats(
                ranks.stream().mapToLong(UpdateStats::steps).sum(),
                episodes,
                means(ranks, UpdateStats::learner, UpdateStats::steps),
                means(ranks, UpdateStats::scalars, _ -> 1));
    }

    private static Map<String, Double> means(
            List<UpdateStats> ranks,
            Function<UpdateStats, Map<String, Double>> figures,
            ToDoubleFunction<UpdateStats> weightOf) {
        Map<String, Double> means = new LinkedHashMap<>();
        Map<String, Double> weights = new HashMap<>();
        for (UpdateStats rank : ranks) {
            double weight = Math.max(1, weightOf.applyAsDouble(rank));
            figures.apply(rank).forEach((name, value) -> {
                double share = weight / weights.merge(name, weight, Double::sum);
                means.merge(name, value, (mean, next) -> {
                    if (name.endsWith("_min")) return Math.min(mean, next);
                    if (name.endsWith("_max")) return Math.max(mean, next);
                    // In this form, what all ranks agree on stays exact.
                    return mean + share * (next - mean);
                });
            });
        }
        return means;
    }

    /** Keeps an update whose evaluation was cut short, for the resume to report. */
    public void saveUnreported(Checkpoint checkpoint) {
        checkpoint.put(UNREPORTED, toJson().toString());
    }

    public static Optional<UpdateStats> unreported(Checkpoint checkpoint, List<String> metrics) {
        return Optional.ofNullable(checkpoint.metadata().get(UNREPORTED))
                .map(text -> of(Wire.decode(text.getBytes(StandardCharsets.UTF_8)), metrics));
    }

    /** Checkpoints hold this form too. */
    ObjectNode toJson() {
        ObjectNode json = Wire.object().put("steps", steps).put("episodes", episodes.toJson());
        json.set("learner", Wire.object(learner));
        json.set("scalars", Wire.object(scalars));
        return json;
    }

    static UpdateStats of(JsonNode json, List<String> metrics) {
        return new UpdateStats(
                json.path("steps").asLong(),
                EpisodesByStart.parse(json.path("episodes").asText(), metrics),
                Wire.figures(json.path("learner")),
                Wire.figures(json.path("scalars")));
    }
}
