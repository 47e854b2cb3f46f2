package dev.canter.policy.learning;

import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tells a glitch from a rare large reward by whether it comes back. A reward's <em>size</em> is its distance from the
 * usual reward. Sizes are limited to a multiple of the largest that came on three occasions in recent rollouts. So a
 * size that came once or twice is cut down, and from the third time on it counts in full.
 */
final class RewardLimit implements Resumable {
    private static final String STATE = "rewards.limit";
    private static final String SIZES = "rewards.largest_sizes";
    private static final int ROLLOUTS = 100;
    private static final int RECURRENCES = 3;
    private static final double MULTIPLE = 100;

    /** The share of a rollout that a glitch is taken to reach at most. */
    private static final double FEW = 0.01;

    /** So many steps of all rows are one occasion, as a glitch may last a moment and reach several rows. */
    private static final int OCCASION_STEPS = 32;

    private final Collective ranks;
    private final double[] sorted = new double[ROLLOUTS * RECURRENCES];

    /** The sizes of the three largest occasions of each recent rollout that had any above 0, oldest first. */
    private double[] sizes = new double[ROLLOUTS * RECURRENCES];

    /** The median reward of the first rollout, and NaN before it. */
    private double usual = Double.NaN;

    private double largestAllowed;
    private long limitedRollouts;

    RewardLimit(Collective ranks) {
        this.ranks = ranks;
    }

    /** Sets the limit for a new rollout. */
    void update(Experience experience, Trajectories trajectories) {
        if (Double.isNaN(usual)) {
            usual = RankValues.median(trajectories.trainable(experience).mapToDouble(experience::reward), ranks);
        }
        double[] largest = largestOccasions(experience, trajectories);
        if (largest[0] > 0) {
            if (largestAllowed == 0) Arrays.fill(sizes, firstSize(experience, trajectories));
            System.arraycopy(sizes, RECURRENCES, sizes, 0, sizes.length - RECURRENCES);
            System.arraycopy(largest, 0, sizes, sizes.length - RECURRENCES, RECURRENCES);
            setLimit();
        }
        if (largest[0] > largestAllowed) limitedRollouts++;
    }

    private void setLimit() {
        System.arraycopy(sizes, 0, sorted, 0, sizes.length);
        Arrays.sort(sorted);
        largestAllowed = MULTIPLE * sorted[sorted.length - RECURRENCES];
    }

    /** In falling order. */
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
        Arrays.setAll(
                largest,
                i -> RankValues.gather(occasions[occasions.length - 1 - i], ranks)
                        .max()
                        .orElseThrow());
        return largest;
    }

    private double size(Experience experience, int slot) {
        return Math.abs(experience.reward(slot) - usual);
    }

    /** Stands in for earlier rollouts when the rewards first vary. */
    private double firstSize(Experience experience, Trajectories trajectories) {
        double[] varied = trajectories
                .trainable(experience)
                .mapToDouble(slot -> size(experience, slot))
                .filter(size -> size > 0)
                .toArray();
        double median = RankValues.median(Arrays.stream(varied), ranks);
        double[] counts = {varied.length, trajectories.steps()};
        ranks.sum(counts);
        // Among rewards that are otherwise all equal, the median size may be the glitch itself.
        boolean nearlyAllEqual = counts[0] <= FEW * counts[1];
        return nearlyAllEqual && usual != 0 ? Math.min(median, Math.abs(usual)) : median;
    }

    double apply(double reward) {
        double distance = reward - usual;
        return Math.abs(distance) > largestAllowed ? usual + Math.copySign(largestAllowed, distance) : reward;
    }

    /** In how many rollouts of the run a reward was cut down. */
    long limitedRollouts() {
        return limitedRollouts;
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(usual, (double) limitedRollouts));
        checkpoint.put(SIZES, Tensor.of(sizes));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        double[] state = checkpoint.doubles(STATE, 2);
        usual = state[0];
        limitedRollouts = (long) state[1];
        sizes = checkpoint.doubles(SIZES, sizes.length);
        setLimit();
    }
}
