package dev.canter.policy.learning;

import dev.canter.common.ParallelFor;
import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.stats.BatchMoments;
import dev.canter.policy.stats.InputNormalizer;
import dev.canter.policy.stats.RunningMoments;
import java.util.Arrays;

/**
 * Makes rewards independent of their units, in three steps. {@link RewardLimit} caps outliers. Then the
 * <em>income</em>, a constant reward per unit of time, is subtracted. What remains is divided by the running deviation
 * of its discounted return. The last two steps do not change which policy is best.
 */
final class RewardNormalizer implements Resumable {
    private static final String INCOME = "rewards.income";
    private static final String RUNNING_RETURNS = "rewards.running_returns";

    /**
     * An income is subtracted only if it is this many times the deviation of what remains. A smaller one does no harm,
     * and a small cost for each step helps exploration while the critic is new.
     */
    private static final double MIN_INCOME = 2.5;

    /** Returns that hardly vary are scaled to a mean of at most this. */
    private static final double MAX_MEAN_RETURN = 100;

    private final double gamma;
    private final ParallelFor pool;
    private final Collective ranks;
    private final RewardLimit limit;
    private final EpisodeLengths lengths;
    private final BatchMoments batch = new BatchMoments(1);
    private final RunningMoments returns = new RunningMoments("rewards.returns", 1);

    /** For each row, the discounted sum of the rewards of its current episode. */
    private double[] runningReturns;

    /** The income per unit of time. The first rollout whose rewards vary sets it for good; until then it is 0. */
    private double income;

    private boolean incomeIsKnown;
    private double scale;

    RewardNormalizer(PpoConfig config, int rows, ParallelFor pool, Collective ranks) {
        this.pool = pool;
        this.ranks = ranks;
        gamma = config.gamma();
        limit = new RewardLimit(ranks);
        lengths = new EpisodeLengths(config, rows, ranks);
        runningReturns = new double[rows];
    }

    /** Updates the limit, the income and the scale from a new rollout. */
    void update(Experience experience, Trajectories trajectories) {
        limit.update(experience, trajectories);
        if (!incomeIsKnown || income != 0) lengths.update(experience, trajectories);
        if (!incomeIsKnown) estimateIncome(experience, trajectories);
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
     * How many units of income are subtracted from a step. The last step of an episode also loses all the income that
     * an endless episode would still have earned. Every episode then loses the same discounted sum, however long it
     * lasts. If all episodes are equally long, that holds already, and the critic is spared a huge final reward.
     */
    private double incomeUnits(Experience experience, int slot) {
        if (gamma == 1) return lengths.areEqual() ? experience.duration(slot) / experience.timeUnit() : 0;
        boolean losesFutureIncome = !lengths.areEqual() && lengths.isEnd(experience.outcome(slot));
        return (losesFutureIncome ? 1 : 1 - experience.discount(slot, gamma)) / (1 - gamma);
    }

    private void estimateIncome(Experience experience, Trajectories trajectories) {
        double[] rewardAndUnits = new double[2];
        trajectories.forEachTrainable(experience, 0, trajectories.rows(), slot -> {
            rewardAndUnits[0] += withoutIncome(experience, slot, 0);
            rewardAndUnits[1] += incomeUnits(experience, slot);
        });
        ranks.sum(rewardAndUnits);
        double candidate = rewardAndUnits[1] == 0 ? 0 : rewardAndUnits[0] / rewardAndUnits[1];
        batch.measure(
                trajectories.rows(),
                trajectories.steps(),
                (sums, from, to) -> trajectories.forEachTrainable(
                        experience, from, to, slot -> sums.add(0, withoutIncome(experience, slot, candidate))),
                pool,
                ranks);
        double meanSize = Math.abs(rewardAndUnits[0]) / (double) Math.max(1, batch.count(0));
        double deviation = Math.sqrt(batch.variance(0));
        incomeIsKnown = deviation > InputNormalizer.ROUNDING * meanSize;
        if (incomeIsKnown && meanSize > MIN_INCOME * deviation) {
            income = candidate;
            // The statistics so far are those of returns that include the income.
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
        saveIncome(checkpoint, income, incomeIsKnown);
        limit.save(checkpoint);
        lengths.save(checkpoint);
    }

    static void saveIncome(Checkpoint checkpoint, double income, boolean isKnown) {
        checkpoint.put(INCOME, Tensor.of(income, isKnown ? 1 : 0));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        returns.load(checkpoint);
        runningReturns = checkpoint.doubles(RUNNING_RETURNS, runningReturns.length);
        double[] saved = checkpoint.doubles(INCOME, 2);
        income = saved[0];
        incomeIsKnown = saved[1] == 1;
        limit.load(checkpoint);
        lengths.load(checkpoint);
    }
}
