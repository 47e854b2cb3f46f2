package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns rewards into returns and advantages, for any storage. It keeps the units of the rewards and of time. */
public final class ReturnEstimator implements Resumable {
    private static final String TIME_UNIT = "rewards.time_unit";

    /** In the mean duration, none counts as more than this many times the median, so that a glitch cannot set it. */
    private static final double MAX_DURATION = 100;

    private final PpoConfig config;
    private final ParallelFor pool;
    private final Collective ranks;
    private final RewardNormalizer normalizer;

    /** The duration for which {@code gamma} is the discount; 0 until it has been measured. */
    private double timeUnit;

    public ReturnEstimator(PpoConfig config, int rows, ParallelFor pool, Collective ranks) {
        this.config = config;
        this.pool = pool;
        this.ranks = ranks;
        normalizer = new RewardNormalizer(config, rows, pool, ranks);
        timeUnit = config.timeUnit();
    }

    /** Call once for each rollout. */
    public void compute(Experience experience, Trajectories trajectories) {
        if (timeUnit == 0) timeUnit = meanDuration(experience, trajectories);
        if (timeUnit > 0) experience.timeUnit(timeUnit);
        if (config.normalizeRewards()) normalizer.update(experience, trajectories);
        pool.runInParts(trajectories.rows(), ParallelFor.partsFor(trajectories.steps()), (_, from, to) -> {
            for (int row = from; row < to; row++) estimate(experience, trajectories, row);
        });
    }

    private double meanDuration(Experience experience, Trajectories trajectories) {
        int[] slots = trajectories.trainable(experience).toArray();
        double median = RankValues.median(
                Arrays.stream(slots).mapToDouble(experience::duration).filter(duration -> duration > 0), ranks);
        if (Double.isNaN(median)) return 0;
        double[] totals = {0, slots.length};
        for (int slot : slots) totals[0] += Math.min(experience.duration(slot), MAX_DURATION * median);
        ranks.sum(totals);
        return totals[0] / totals[1];
    }

    private void estimate(Experience experience, Trajectories trajectories, int row) {
        float[] values = experience.samples().values();
        double lambda = config.useGae() ? config.tau() : 1;
        double nextValue = values[trajectories.slot(row, trajectories.steps(row))];
        double advantage = 0;
        for (int step = trajectories.steps(row) - 1; step >= 0; step--) {
            int slot = trajectories.slot(row, step);
            Outcome outcome = experience.outcome(slot);
            double following = switch (outcome) {
                case RUNNING -> nextValue;
                case TRUNCATED -> config.bootstrapTruncation() ? experience.finalValues()[slot] : 0;
                case TERMINATED, DROPPED -> 0;
            };
            double reward = config.normalizeRewards() ? normalizer.reward(experience, slot) : experience.reward(slot);
            double discount = experience.discount(slot, config.gamma());
            // A dropped step passes on its value and nothing else, so the step before it bootstraps.
            double error = outcome == Outcome.DROPPED ? 0 : reward + discount * following - values[slot];
            advantage = outcome == Outcome.RUNNING ? error + discount * lambda * advantage : error;
            experience.tdErrors()[slot] = (float) error;
            experience.advantages()[slot] = (float) advantage;
            experience.returns()[slot] = (float) (advantage + values[slot]);
            nextValue = values[slot];
        }
    }

    /** As {@link Storage#metrics}. Each is there only once it has something to tell. */
    public Map<String, Double> metrics() {
        Map<String, Double> metrics = new LinkedHashMap<>();
        if (config.timeUnit() == 0 && timeUnit != 0 && timeUnit != 1) metrics.put("time_unit", timeUnit);
        if (normalizer.limitedRollouts() > 0) metrics.put("limited_rollouts", (double) normalizer.limitedRollouts());
        return metrics;
    }

    /** As {@link Storage#forgetEpisodes}. */
    public void forgetEpisodes() {
        normalizer.forgetEpisodes();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        normalizer.save(checkpoint);
        checkpoint.put(TIME_UNIT, Tensor.of(timeUnit));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        normalizer.load(checkpoint);
        if (config.timeUnit() > 0) return;
        // Format 1 discounted by gamma for each duration of 1.
        timeUnit = checkpoint.tensors().containsKey(TIME_UNIT) ? checkpoint.doubles(TIME_UNIT, 1)[0] : 1;
    }
}
