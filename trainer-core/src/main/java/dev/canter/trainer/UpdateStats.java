package dev.canter.trainer;

import dev.canter.reporting.worker.EpisodesByStart;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The figures of one update, on one rank or merged over all.
 *
 * @param learner the learner's metrics, without their prefix
 * @param scalars the trainer's further figures, by full tag
 */
record UpdateStats(long steps, EpisodesByStart episodes, Map<String, Double> learner, Map<String, Double> scalars) {
    /** The JSON form, which followers send and resume states hold. */
    record Serialized(long steps, String episodes, Map<String, Double> learner, Map<String, Double> scalars) {
        UpdateStats deserialize(List<String> metrics) {
            return new UpdateStats(steps, EpisodesByStart.parse(episodes, metrics), learner, scalars);
        }
    }

    Serialized serialize() {
        return new Serialized(steps, episodes.toJson(), learner, scalars);
    }

    /**
     * Adds the other ranks' steps and episodes, the latter in place. The learner's metrics are averaged by steps and
     * the scalars by ranks, each over the ranks that have it.
     */
    UpdateStats mergedWith(List<UpdateStats> others) {
        if (others.isEmpty()) return this;
        others.forEach(other -> episodes.addAll(other.episodes));
        List<UpdateStats> all = Stream.concat(Stream.of(this), others.stream()).toList();
        return new UpdateStats(
                all.stream().mapToLong(UpdateStats::steps).sum(),
                episodes,
                means(all, UpdateStats::learner, UpdateStats::steps),
                means(all, UpdateStats::scalars, _ -> 1));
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
                    // A running mean keeps a value exact if all ranks have the same, such as the learning rate.
                    return mean + share * (next - mean);
                });
            });
        }
        return means;
    }
}
