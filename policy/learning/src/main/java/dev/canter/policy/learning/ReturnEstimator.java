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

/**
 * Computes returns and advantages by generalised advantage estimation, for any {@link Storage}. It also holds the state
 * that makes them independent of the environment's units: the reward normaliser and the unit of time.
 */
public final class ReturnEstimator implements Resumable {
    private static final String TIME_UNIT = "rewards.time_unit";

    /** Durations are capped at this many times their median, so that one wild value cannot decide their mean. */
    private static final double MAX_DURATION_RATIO = 100;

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

    /** Fills in the TD errors, advantages and returns of a rollout. Call it once for each rollout, on all ranks. */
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
        for (int slot : slots) totals[0] += Math.min(experience.duration(slot), MAX_DURATION_RATIO * median);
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
            double valueAfter = switch (outcome) {
                case RUNNING -> nextValue;
                case TRUNCATED -> config.bootstrapTruncation() ? experience.finalValues()[slot] : 0;
                case TERMINATED, DROPPED -> 0;
            };
            double reward = config.normalizeRewards() ? normalizer.reward(experience, slot) : experience.reward(slot);
            double discount = experience.discount(slot, config.gamma());
            // A dropped step has no advantage, so the step before it bootstraps from the dropped step's value alone.
            double error = outcome == Outcome.DROPPED ? 0 : reward + discount * valueAfter - values[slot];
            advantage = outcome == Outcome.RUNNING ? error + discount * lambda * advantage : error;
            experience.tdErrors()[slot] = (float) error;
            experience.advantages()[slot] = (float) advantage;
            experience.returns()[slot] = (float) (advantage + values[slot]);
            nextValue = values[slot];
        }
    }

    /** As {@link Storage#metrics}. A metric is left out while it has its default value. */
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
        Checkpoint state = checkpoint.tensors().containsKey(TIME_UNIT) ? checkpoint : upgradeFormat1(checkpoint);
        normalizer.load(state);
        if (config.timeUnit() == 0) timeUnit = state.doubles(TIME_UNIT, 1)[0];
    }

    /**
     * Adds what a resume state of format 1 lacks. Such a run had a time unit of 1 and subtracted no income, and must go
     * on that way, because its critic has learned those values. All other missing state starts as in a new run.
     */
    private Checkpoint upgradeFormat1(Checkpoint old) {
        Checkpoint upgraded = old.select(_ -> true);
        normalizer.save(upgraded);
        old.tensors().forEach(upgraded::put);
        upgraded.put(TIME_UNIT, Tensor.of(1.0));
        RewardNormalizer.saveIncome(upgraded, 0, true);
        return upgraded;
    }
}
