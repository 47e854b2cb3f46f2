package dev.canter.trainer.eval;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The result of one evaluated episode. It depends only on the policy, the seed and the episode's number.
 *
 * @param reward the sum of the episode's rewards
 * @param metrics the metrics that the environment reported for the episode, by name
 */
public record EpisodeResult(long number, double reward, long length, Map<String, Double> metrics) {
    public EpisodeResult {
        metrics = Collections.unmodifiableMap(new LinkedHashMap<>(metrics));
    }
}
