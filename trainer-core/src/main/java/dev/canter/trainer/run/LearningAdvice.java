package dev.canter.trainer.run;

import dev.canter.common.internal.Counts;
import dev.canter.env.space.ActionSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Follows the learner's metrics for signs that learning went badly. */
public final class LearningAdvice {
    /** Entropy has collapsed below this share of that of uniform choices, or at this share of a unit deviation. */
    private static final double COLLAPSED_SHARE = 0.02;

    private static final double UNIT_GAUSSIAN_ENTROPY = 1.4189;

    /** Low entropy is normal late in a run, so only a collapse before this share of the budget is reported. */
    private static final double EARLY = 0.5;

    private static final double LARGE_DIVERGENCE = 0.1;

    private final double collapsedEntropy;
    private double collapsedAt = Double.NaN;
    private double divergence;
    private long updates;
    private Map<String, Double> last = Map.of();

    public LearningAdvice(ActionSpace actions) {
        collapsedEntropy = COLLAPSED_SHARE
                        * actions.choices().stream().mapToDouble(Math::log).sum()
                + actions.continuousWidth() * (UNIT_GAUSSIAN_ENTROPY + Math.log(COLLAPSED_SHARE));
    }

    /** Takes an update's metrics, by name without {@code learner/}. */
    public void observe(double progress, Map<String, Double> learner) {
        // Entropy that the learner removed on purpose, for wide action bounds, is no collapse.
        double entropy =
                learner.getOrDefault("dist_entropy", Double.NaN) + learner.getOrDefault("narrowed_entropy", 0.0);
        boolean collapsed = entropy < collapsedEntropy;
        if (!collapsed) {
            collapsedAt = Double.NaN;
        } else if (Double.isNaN(collapsedAt)) {
            collapsedAt = progress;
        }
        divergence += learner.getOrDefault("approx_kl", 0.0);
        updates++;
        last = learner;
    }

    /** Says so if the learner chose a time unit or limited a reward. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        Double unit = last.get("time_unit");
        if (unit != null) {
            notes.add(String.format(
                    Locale.ROOT,
                    "rl.ppo.gamma was the discount for a duration of %.4g, the mean of the first rollout's steps;"
                            + " rl.ppo.time_unit sets another",
                    unit));
        }
        Double limited = last.get("limited_rollouts");
        if (limited != null) {
            notes.add("In " + Counts.of(limited.longValue(), "rollout")
                    + ", a reward far larger than any that had recurred"
                    + " was cut down for learning; if you expect none, check the simulator");
        }
        return notes;
    }

    /**
     * Advice on the worst sign, if there is one, given how many episodes have ended and whether they give a mean
     * return.
     */
    public Optional<String> advice(long episodes, boolean hasReturn) {
        if (episodes == 0) {
            return Optional.of("No episode ended, so there is no return; train longer, or set env.max_episode_steps");
        }
        if (!hasReturn) {
            return Optional.of("Some of the first episodes have not ended, and the others are only the short ones, "
                    + "so there is no return; train longer, or set env.max_episode_steps");
        }
        if (collapsedAt < EARLY) {
            return Optional.of("Entropy collapsed " + Math.round(100 * collapsedAt)
                    + "% into the run, which ended exploration; if the return is low,"
                    + " try a higher rl.ppo.entropy_coef");
        }
        double mean = divergence / (double) updates;
        if (mean > LARGE_DIVERGENCE) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "Updates moved the policy far, by a mean KL of %.2g;"
                            + " if the return is unsteady, try a lower rl.ppo.lr",
                    mean));
        }
        return Optional.empty();
    }
}
