package dev.canter.trainer.scoring;

import dev.canter.common.BadInputException;
import dev.canter.env.EnvState;
import dev.canter.env.Outcome;
import dev.canter.env.space.EnvSpec;
import dev.canter.trainer.config.EvalConfig;
import dev.canter.trainer.eval.EpisodeResult;
import dev.canter.trainer.eval.EvaluationResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Hands out the episode numbers of one evaluation, and collects the results. All its threads share this object. */
final class EpisodeQueue {
    /** If there is no time limit, an episode with this many steps is assumed never to end. */
    private static final long MAX_STEPS_WITHOUT_LIMIT = 1_000_000;

    private final int count;
    private final long seed;
    private final boolean sampled;
    private final List<EpisodeResult> results = new ArrayList<>();
    private final BooleanSupplier stop;
    private int next;
    private String lastDropReason = "";
    private volatile boolean cancelled;

    EpisodeQueue(int count, long seed, boolean sampled, BooleanSupplier stop) {
        this.stop = stop;
        this.count = count;
        this.seed = seed;
        this.sampled = sampled;
    }

    /** The start of the names of an evaluation's results file and videos. */
    static String fileStem(long step, long seed, boolean sampled, EvalConfig.Engine engine) {
        return "step-" + step + "-seed-" + seed + (sampled ? "-sampled" : "-greedy")
                + (engine == EvalConfig.Engine.ONNX ? "-onnx" : "");
    }

    /** Whether the row's episode continues. Throws {@link BadInputException} if it seems never to end. */
    static boolean isRunning(long episode, EnvSpec spec, EnvState state, int row) {
        if (state.outcome(row) != Outcome.RUNNING) return false;
        if (spec.maxEpisodeSteps() > 0 || state.steps(row) < MAX_STEPS_WITHOUT_LIMIT) return true;
        throw new BadInputException("evaluation episode " + episode + " has not ended after " + MAX_STEPS_WITHOUT_LIMIT
                + " steps; give it a time limit with env.max_episode_steps");
    }

    int count() {
        return count;
    }

    long seed() {
        return seed;
    }

    boolean sampled() {
        return sampled;
    }

    synchronized OptionalLong next() {
        return next < count ? OptionalLong.of(next++) : OptionalLong.empty();
    }

    /** Records the result of the episode that a row has just ended. */
    synchronized void record(long episode, EnvSpec spec, EnvState state, int row) {
        if (state.outcome(row) == Outcome.DROPPED) {
            lastDropReason = String.valueOf(state.dropReason(row));
            return;
        }
        Map<String, Double> metrics = new LinkedHashMap<>();
        for (int i = 0; i < spec.metrics().size(); i++) {
            double value = state.metrics()[row * spec.metrics().size() + i];
            if (!Double.isNaN(value)) metrics.put(spec.metrics().get(i), value);
        }
        results.add(new EpisodeResult(episode, state.episodeReturn(row), state.episodeLength(row), metrics));
    }

    /** Makes the other threads stop playing, after one has failed. */
    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        if (stop.getAsBoolean()) cancelled = true;
        return cancelled;
    }

    /** Empty if the evaluation was cancelled. */
    synchronized Optional<EvaluationResult> result(long step) {
        if (cancelled) return Optional.empty();
        if (results.isEmpty()) {
            throw new IllegalStateException("every evaluation episode was dropped, the last because " + lastDropReason);
        }
        results.sort(Comparator.comparingLong(EpisodeResult::number));
        return Optional.of(new EvaluationResult(step, seed, sampled, results, count - results.size()));
    }
}
