package dev.canter.policy.learning;

import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Caps rewards that are probably glitches of the simulator. A rare large reward differs from a glitch in that it
 * recurs.
 *
 * <p>A reward's <em>size</em> is its distance from the typical reward, and an <em>occasion</em> is a short span of
 * steps in all rows. Sizes are capped at a multiple of the largest size that occurred on three occasions in recent
 * rollouts. So a huge reward is capped the first two times, and counts in full from the third time on.
 */
final class RewardLimit implements Resumable {
    private static final String STATE = "rewards.limit";
    private static final String SIZES = "rewards.largest_sizes";
    private static final int HISTORY_ROLLOUTS = 100;
    private static final int RECURRENCES = 3;
    private static final double MULTIPLE = 100;

    /** A glitch is assumed to affect at most this share of a rollout's steps. */
    private static final double MAX_GLITCH_SHARE = 0.01;

    /** The length of an occasion. One glitch may last for several steps and affect several rows. */
    private static final int OCCASION_STEPS = 32;

    private final Collective ranks;
    private final double[] sortedSizes = new double[HISTORY_ROLLOUTS * RECURRENCES];

    /** The three largest occasions' sizes from each recent rollout whose rewards varied, oldest rollout first. */
    private double[] sizes = new double[HISTORY_ROLLOUTS * RECURRENCES];

    /** The median reward of the first rollout, and NaN before it. */
    private double typicalReward = Double.NaN;

    private double maxSize;
    private long limitedRollouts;

    RewardLimit(Collective ranks) {
        this.ranks = ranks;
    }

    /** Sets the limit for a new rollout. */
    void update(Experience experience, Trajectories trajectories) {
        if (Double.isNaN(typicalReward)) {
            typicalReward =
                    RankValues.median(trajectories.trainable(experience).mapToDouble(experience::reward), ranks);
        }
        double[] largest = largestOccasions(experience, trajectories);
        if (largest[0] > 0) {
            if (maxSize == 0) Arrays.fill(sizes, initialSize(experience, trajectories));
            System.arraycopy(sizes, RECURRENCES, sizes, 0, sizes.length - RECURRENCES);
            System.arraycopy(largest, 0, sizes, sizes.length - RECURRENCES, RECURRENCES);
            setLimit();
        }
        if (largest[0] > maxSize) limitedRollouts++;
    }

    private void setLimit() {
        System.arraycopy(sizes, 0, sortedSizes, 0, sizes.length);
        Arrays.sort(sortedSizes);
        maxSize = MULTIPLE * sortedSizes[sortedSizes.length - RECURRENCES];
    }

    /** The sizes of the rollout's three largest occasions, largest first. Each is the maximum over all ranks. */
    private double[] largestOccasions(Experience experience, Trajectories trajectories) {
        int longest = IntStream.range(0, trajectories.rows())
                .map(trajectories::steps)
                .max()
                .orElse(0);
        double[] occasions = new double[longest / OCCASION_STEPS + RECURRENCES];
        for (int row = 0; row < trajectories.rows(); row++) {
            for (int step = 0; step < trajectories.steps(row); step++) {
                int slot = trajectories.slot(row, step);
                double size = experience.outcome(slot) == Outcome.DROPPED ? 0 : size(experience, slot);
                if (size > occasions[step / OCCASION_STEPS]) occasions[step / OCCASION_STEPS] = size;
            }
        }
        Arrays.sort(occasions);
        double[] largest = new double[RECURRENCES];
        Arrays.setAll(largest, i -> occasions[occasions.length - 1 - i]);
        RankValues all = RankValues.gather(ranks, largest);
        Arrays.setAll(largest, all::max);
        return largest;
    }

    private double size(Experience experience, int slot) {
        return Math.abs(experience.reward(slot) - typicalReward);
    }

    /** The size that fills the history when rewards vary for the first time: the median of those above 0. */
    private double initialSize(Experience experience, Trajectories trajectories) {
        double[] varied = trajectories
                .trainable(experience)
                .mapToDouble(slot -> size(experience, slot))
                .filter(size -> size > 0)
                .toArray();
        double median = RankValues.median(Arrays.stream(varied), ranks);
        double[] counts = {varied.length, trajectories.steps()};
        ranks.sum(counts);
        // Among rewards that are otherwise all equal, the median size may be the glitch itself.
        boolean nearlyAllEqual = counts[0] <= MAX_GLITCH_SHARE * counts[1];
        return nearlyAllEqual && typicalReward != 0 ? Math.min(median, Math.abs(typicalReward)) : median;
    }

    /** Returns the reward with its size capped. */
    double apply(double reward) {
        double distance = reward - typicalReward;
        return Math.abs(distance) > maxSize ? typicalReward + Math.copySign(maxSize, distance) : reward;
    }

    /** The number of rollouts of the run in which a reward was capped. */
    long limitedRollouts() {
        return limitedRollouts;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(typicalReward, (double) limitedRollouts));
        checkpoint.put(SIZES, Tensor.of(sizes));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        double[] state = checkpoint.doubles(STATE, 2);
        typicalReward = state[0];
        limitedRollouts = (long) state[1];
        sizes = checkpoint.doubles(SIZES, sizes.length);
        setLimit();
    }
}
