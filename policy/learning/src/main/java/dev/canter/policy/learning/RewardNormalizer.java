package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.stats.BatchMoments;
import dev.canter.policy.stats.RunningMoments;
import java.util.Arrays;

/**
 * Makes rewards independent of their units, in three steps: glitches are limited, a fixed income is subtracted, and the
 * rest is divided by the running deviation of its discounted return. The last two leave the best policy as it is.
 */
final class RewardNormalizer implements Resumable {
    private static final String INCOME = "rewards.income";
    private static final String RUNNING_RETURNS = "rewards.running_returns";

    /**
     * An income is subtracted only if it is this many times the deviation of what remains. A smaller one does no harm,
     * and a cost for each step drives a new critic to explore.
     */
    private static final double MIN_INCOME = 2.5;

    /** A deviation below this share of the mean is the rounding of a float. */
    private static final double ROUNDING = 0x1p-22;

    /** Returns that hardly vary are scaled to a mean of at most this. */
    private static final double MAX_MEAN_RETURN = 100;

    private final double gamma;
    private final ParallelFor pool;
    private final Collective ranks;
    private final RewardLimit limit;
    private final EpisodeLengths lengths;
    private final BatchMoments batch = new BatchMoments(1);
    private final RunningMoments returns = new RunningMoments("rewards.returns", 1);
    private double[] runningReturns;

    /** For each unit of time. It is settled by the first rollout whose rewards vary, and is 0 until then. */
    private double income;

    private boolean incomeIsSettled;
    private double scale;

    RewardNormalizer(PpoConfig config, int rows, ParallelFor pool, Collective ranks) {
        this.pool = pool;
        this.ranks = ranks;
        gamma = config.gamma();
        limit = new RewardLimit(ranks);
        lengths = new EpisodeLengths(config, rows, ranks);
        runningReturns = new double[rows];
    }

    /** Takes a new rollout into account. */
    void update(Experience experience, Trajectories trajectories) {
        limit.update(experience, trajectories);
        if (!incomeIsSettled || income != 0) lengths.update(experience, trajectories);
        if (!incomeIsSettled) settleIncome(experience, trajectories);
        batch.measure(
                trajectories.rows(),
                trajectories.steps(),
                (sums, from, to) -> {
                    for (int row = from; row < to; row++) addReturns(experience, trajectories, row, sums);
                },
                pool,
                ranks);
        returns.add(batch);
        double deviation = Math.max(Math.sqrt(returns.variance(0)), Math.abs(returns.mean(0)) / MAX_MEAN_RETURN);
        scale = deviation > 0 ? 1 / deviation : 1;
    }

    /** The reward to learn from, for a slot of the last rollout. */
    double reward(Experience experience, int slot) {
        return withoutIncome(experience, slot, income) * scale;
    }

    private double withoutIncome(Experience experience, int slot, double perUnit) {
        double reward = limit.apply(experience.reward(slot));
        return perUnit == 0 ? reward : reward - perUnit * incomeUnits(experience, slot);
    }

    /**
     * How many units of income a step is charged. An ending is charged all that an endless episode would still have
     * earned, so every episode loses the same discounted sum however long it lasts. Episodes of equal length lose the
     * same without that, which spares the critic a huge reward that it may not see coming.
     */
    private double incomeUnits(Experience experience, int slot) {
        if (gamma == 1) return lengths.areEqual() ? experience.duration(slot) / experience.timeUnit() : 0;
        boolean chargesFuture = !lengths.areEqual() && lengths.isEnd(experience.outcome(slot));
        return (chargesFuture ? 1 : 1 - experience.discount(slot, gamma)) / (1 - gamma);
    }

    private void settleIncome(Experience experience, Trajectories trajectories) {
        int[] slots = trajectories.trainable(experience).toArray();
        double[] totals = new double[2];
        for (int slot : slots) {
            totals[0] += withoutIncome(experience, slot, 0);
            totals[1] += incomeUnits(experience, slot);
        }
        ranks.sum(totals);
        double candidate = totals[1] == 0 ? 0 : totals[0] / totals[1];
        batch.measure(
                slots.length,
                slots.length,
                (sums, from, to) -> {
                    for (int i = from; i < to; i++) sums.add(0, withoutIncome(experience, slots[i], candidate));
                },
                pool,
                ranks);
        double meanSize = Math.abs(totals[0]) / (double) Math.max(1, batch.count(0));
        double deviation = Math.sqrt(batch.variance(0));
        incomeIsSettled = deviation > ROUNDING * meanSize;
        if (incomeIsSettled && meanSize > MIN_INCOME * deviation) {
            income = candidate;
            returns.clear();
            Arrays.fill(runningReturns, 0);
        }
    }

    private void addReturns(Experience experience, Trajectories trajectories, int row, BatchMoments.Sums sums) {
        double running = runningReturns[row];
        for (int step = 0; step < trajectories.steps(row); step++) {
            int slot = trajectories.slot(row, step);
            Outcome outcome = experience.outcome(slot);
            if (outcome != Outcome.DROPPED) {
                running += withoutIncome(experience, slot, income);
                sums.add(0, running);
            }
            running = outcome == Outcome.RUNNING ? running * experience.discount(slot, gamma) : 0;
        }
        runningReturns[row] = running;
    }

    long limitedRollouts() {
        return limit.limitedRollouts();
    }

    void forgetEpisodes() {
        lengths.forgetEpisodes();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        returns.save(checkpoint);
        checkpoint.put(RUNNING_RETURNS, Tensor.of(runningReturns));
        checkpoint.put(INCOME, Tensor.of(income, incomeIsSettled ? 1 : 0));
        limit.save(checkpoint);
        lengths.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        returns.load(checkpoint);
        runningReturns = checkpoint.doubles(RUNNING_RETURNS, runningReturns.length);
        if (!checkpoint.tensors().containsKey(INCOME)) {
            // Format 1 subtracted no income, and its critic has learned values with it.
            incomeIsSettled = true;
            return;
        }
        double[] saved = checkpoint.doubles(INCOME, 2);
        income = saved[0];
        incomeIsSettled = saved[1] == 1;
        limit.load(checkpoint);
        lengths.load(checkpoint);
    }
}
