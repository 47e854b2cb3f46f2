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

/** The episodes of one evaluation, fixed beforehand, and their results. Shared by its threads. */
final class EpisodeQueue {
    /** With no time limit, an episode this long is taken for one that never ends. */
    private static final long ENDLESS = 1_000_000;

    private final int count;
    private final long seed;
    private final boolean sampled;
    private final List<EpisodeResult> results = new ArrayList<>();
    private final BooleanSupplier stop;
    private int next;
    private String dropReason = "";
    private volatile boolean abandoned;

    EpisodeQueue(int count, long seed, boolean sampled, BooleanSupplier stop) {
        this.stop = stop;
        this.count = count;
        this.seed = seed;
        this.sampled = sampled;
    }

    /** What the names of an evaluation's files begin with. */
    static String label(long step, long seed, boolean sampled, EvalConfig.Engine engine) {
        return "step-" + step + "-seed-" + seed + (sampled ? "-sampled" : "-greedy")
                + (engine == EvalConfig.Engine.ONNX ? "-onnx" : "");
    }

    /** Whether a row's episode goes on. One that seems endless is refused. */
    static boolean isRunning(long episode, EnvSpec spec, EnvState state, int row) {
        if (state.outcome(row) != Outcome.RUNNING) return false;
        if (spec.maxEpisodeSteps() > 0 || state.steps(row) < ENDLESS) return true;
        throw new BadInputException("evaluation episode " + episode + " has not ended after " + ENDLESS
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

    /** Takes the result of the episode that a row has just ended. */
    synchronized void end(long episode, EnvSpec spec, EnvState state, int row) {
        if (state.outcome(row) == Outcome.DROPPED) {
            dropReason = String.valueOf(state.dropReason(row));
            return;
        }
        Map<String, Double> metrics = new LinkedHashMap<>();
        for (int i = 0; i < spec.metrics().size(); i++) {
            double value = state.metrics()[row * spec.metrics().size() + i];
            if (!Double.isNaN(value)) metrics.put(spec.metrics().get(i), value);
        }
        results.add(new EpisodeResult(episode, state.episodeReturn(row), state.episodeLength(row), metrics));
    }

    /** Tells the other threads that one has failed. */
    void abandon() {
        abandoned = true;
    }

    boolean isAbandoned() {
        if (stop.getAsBoolean()) abandoned = true;
        return abandoned;
    }

    /** Empty if episodes were left unplayed. */
    synchronized Optional<EvaluationResult> result(long step) {
        if (abandoned) return Optional.empty();
        if (results.isEmpty()) {
            throw new IllegalStateException("every evaluation episode was dropped, the last because " + dropReason);
        }
        results.sort(Comparator.comparingLong(EpisodeResult::number));
        return Optional.of(new EvaluationResult(step, seed, sampled, results, count - results.size()));
    }
}
