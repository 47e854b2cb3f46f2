package dev.canter.trainer.eval;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.common.internal.Counts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The result of an evaluation: every episode, and their means.
 *
 * @param trainingSteps for how many steps the policy had been trained
 * @param sampled true if actions were sampled, and false if the most likely were taken
 * @param episodes in the order of their numbers, without those that were dropped
 * @param dropped how many episodes ended in a dropped step, under {@code env.on_error=reset} or with a lost worker
 * @param leftOut how many episodes of the dataset cannot be played, and so do not count
 * @param trainedOn how many episodes of the dataset, played or not, are also in the dataset of training
 */
public record EvaluationResult(
        long trainingSteps,
        long seed,
        boolean sampled,
        List<EpisodeResult> episodes,
        int dropped,
        long leftOut,
        long trainedOn) {
    public EvaluationResult {
        episodes = List.copyOf(episodes);
    }

    /** For an environment without a dataset, or with one whose episodes are all playable and held out. */
    public EvaluationResult(long trainingSteps, long seed, boolean sampled, List<EpisodeResult> episodes, int dropped) {
        this(trainingSteps, seed, sampled, episodes, dropped, 0, 0);
    }

    /**
     * The same result with the counts {@code leftOut} and {@code trainedOn}.
     *
     * @hidden
     */
    public EvaluationResult withDatasetCounts(long impossible, long inTraining) {
        return new EvaluationResult(trainingSteps, seed, sampled, episodes, dropped, impossible, inTraining);
    }

    /** The mean return. */
    public double reward() {
        return StatUtils.mean(rewards());
    }

    /** The half-width of the 95% confidence interval of {@link #reward()}; 0 for a single episode. */
    public double rewardCi95() {
        int count = episodes.size();
        if (count < 2) return 0;
        return new TDistribution(count - 1).inverseCumulativeProbability(0.975)
                * Math.sqrt(StatUtils.variance(rewards()) / count);
    }

    /** The mean of each metric over the episodes that reported it. */
    public Map<String, Double> metrics() {
        return episodes.stream()
                .flatMap(episode -> episode.metrics().entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, TreeMap::new, Collectors.averagingDouble(Map.Entry::getValue)));
    }

    /** The means under their TensorBoard tags. */
    public Map<String, Double> scalars() {
        Map<String, Double> scalars = new LinkedHashMap<>();
        scalars.put("eval_reward/average_reward", reward());
        metrics().forEach((name, mean) -> scalars.put("eval_metrics/" + name, mean));
        return scalars;
    }

    /** The means as one JSON object on one line. */
    public String toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("episodes", episodes.size())
                .put("step", trainingSteps)
                .put("reward", reward())
                .put("reward_ci95", rewardCi95());
        metrics().forEach(json.putObject("metrics")::put);
        return json.put("sampled", sampled)
                .put("seed", seed)
                .put("dropped", dropped)
                .put("left_out", leftOut)
                .put("trained_on", trainedOn)
                .toString();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "step %d: return %.2f +- %.2f over %s",
                trainingSteps,
                reward(),
                rewardCi95(),
                Counts.of(episodes.size(), sampled ? "sampled episode" : "greedy episode")));
        metrics().forEach((name, mean) -> text.append(String.format(Locale.ROOT, ", %s %.3f", name, mean)));
        if (dropped > 0) text.append("; ").append(dropped).append(" more were dropped");
        if (leftOut > 0) text.append("; left out ").append(Counts.of(leftOut, "impossible episode"));
        if (trainedOn > 0) text.append("; the dataset has ").append(Counts.of(trainedOn, "training episode"));
        return text.toString();
    }

    private double[] rewards() {
        return episodes.stream().mapToDouble(EpisodeResult::reward).toArray();
    }
}
