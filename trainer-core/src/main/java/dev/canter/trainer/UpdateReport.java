package dev.canter.trainer;

import dev.canter.trainer.eval.EvaluationResult;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a run stands after an update.
 *
 * @param progress from 0 to 1
 * @param seconds since the run first started, without the pauses between attempts
 * @param reward the mean return of recent episodes; empty until all that began in the first update have ended
 * @param metrics the means of the episode metrics over the same episodes
 * @param learnerMetrics the learner's metrics, such as {@code value_loss}
 * @param evaluation the evaluation made at this update, if one was due
 */
public record UpdateReport(
        long steps,
        long updates,
        double progress,
        double seconds,
        OptionalDouble reward,
        Map<String, Double> metrics,
        Map<String, Double> learnerMetrics,
        Optional<EvaluationResult> evaluation) {}
