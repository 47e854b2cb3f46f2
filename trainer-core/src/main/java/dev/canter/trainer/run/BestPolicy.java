package dev.canter.trainer.run;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.checkpoint.DamagedFileException;
import dev.canter.trainer.config.EvalConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The best policy so far. It is held in memory and written with the next save, as it may change at every update. */
public final class BestPolicy {
    /** The value of {@code eval.best_metric} that means the episodes' return. */
    public static final String REWARD = "reward";

    private static final String SCORE = "score";
    private static final String BASIS = "score_basis";

    private final String metric;
    private final boolean lowest;

    /** How the score was obtained, in words. Scores with different bases are not compared. */
    private final String basis;

    private double score = Double.NaN;
    private boolean hasScore;
    private boolean fileIsOfOtherTask;
    private boolean fileHasOtherBasis;
    private @Nullable Checkpoint unsaved;

    /** Goes on from the score in {@code file}, if it was obtained in the same way and the task has not changed. */
    public BestPolicy(EvalConfig config, Path file, boolean taskChanged) {
        metric = config.bestMetric();
        lowest = config.bestIs() == EvalConfig.Extreme.LOWEST;
        // Format 1 wrote "in training" for means that favoured short episodes, so those scores never match.
        basis = (lowest ? "lowest " : "")
                + metric
                + (config.interval() > 0 ? " in evaluation" : " in training episodes");
        try {
            if (!Files.exists(file)) return;
            Checkpoint saved = CheckpointFile.readIfWhole(file);
            fileIsOfOtherTask = taskChanged;
            hasScore = !taskChanged && saved.metadata().containsKey(SCORE);
            fileHasOtherBasis = hasScore && !basis.equals(saved.text(BASIS));
            if (hasScore && !fileHasOtherBasis) score = Double.parseDouble(saved.text(SCORE));
        } catch (DamagedFileException e) {
            // A damaged file has no score, so the next policy that has one replaces it.
        }
    }

    /** Keeps {@code policy} if its score is as good as the best, so that of equals the most trained one wins. */
    public void offer(OptionalDouble reward, Map<String, Double> metrics, Supplier<Checkpoint> policy) {
        double offered = metric.equals(REWARD) ? reward.orElse(Double.NaN) : metrics.getOrDefault(metric, Double.NaN);
        if (Double.isNaN(offered) || (lowest ? offered > score : offered < score)) return;
        score = offered;
        hasScore = true;
        unsaved = policy.get();
        unsaved.put(SCORE, Double.toString(score));
        unsaved.put(BASIS, basis);
    }

    /** Whether the best policy has a score on the present task, with any basis. */
    boolean hasScore() {
        return hasScore;
    }

    /**
     * Returns true once, when the file on disk must be set aside though no score has beaten it: at once if it is of
     * another task, and at the first new score if its own has another basis.
     */
    boolean takeFileIsOutdated() {
        if (!fileIsOfOtherTask && !(fileHasOtherBasis && unsaved != null)) return false;
        fileIsOfOtherTask = false;
        fileHasOtherBasis = false;
        return true;
    }

    /** The best policy, if it has changed since the last call. */
    Optional<Checkpoint> takeUnsaved() {
        Checkpoint taken = unsaved;
        unsaved = null;
        return Optional.ofNullable(taken);
    }
}
