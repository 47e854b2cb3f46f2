package dev.canter.policy.learning;

import dev.canter.env.Outcome;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.PpoConfig;
import java.util.Arrays;

/**
 * Tracks whether all episodes have the same duration, in which case no action can change how long one lasts.
 * {@link RewardNormalizer} needs to know this to subtract an income without changing which policy is best.
 */
final class EpisodeLengths implements Resumable {
    private static final String STATE = "rewards.episode_lengths";
    private static final String AGES = "rewards.episode_ages";

    private final PpoConfig config;
    private final Collective ranks;

    /** How long each row's episode has lasted; NaN if its start was not seen. */
    private double[] ages;

    private double earliestEnd = Double.POSITIVE_INFINITY;
    private double greatestAge;

    EpisodeLengths(PpoConfig config, int rows, Collective ranks) {
        this.config = config;
        this.ranks = ranks;
        ages = new double[rows];
    }

    /** Whether a step with this outcome ends its episode with no future value. */
    boolean isEnd(Outcome outcome) {
        return outcome == Outcome.TERMINATED || (outcome == Outcome.TRUNCATED && !config.bootstrapTruncation());
    }

    /** Whether no episode so far has lasted beyond the time at which another one ended. */
    boolean areEqual() {
        return greatestAge <= earliestEnd;
    }

    void update(Experience experience, Trajectories trajectories) {
        if (!areEqual()) return;
        for (int row = 0; row < trajectories.rows(); row++) {
            double age = ages[row];
            for (int step = 0; step < trajectories.steps(row); step++) {
                int slot = trajectories.slot(row, step);
                Outcome outcome = experience.outcome(slot);
                if (outcome != Outcome.DROPPED) age += experience.duration(slot);
                if (age > greatestAge) greatestAge = age;
                if (age < earliestEnd && isEnd(outcome)) earliestEnd = age;
                if (outcome != Outcome.RUNNING) age = 0;
            }
            ages[row] = age;
        }
        RankValues all = RankValues.gather(ranks, earliestEnd, greatestAge);
        earliestEnd = all.min(0);
        greatestAge = all.max(1);
    }

    /** Ignores each row's current episode, whose age is not known after a resume. */
    void forgetEpisodes() {
        Arrays.fill(ages, Double.NaN);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        checkpoint.put(STATE, Tensor.of(earliestEnd, greatestAge));
        checkpoint.put(AGES, Tensor.of(ages));
    }

    @Override
    public void load(Checkpoint checkpoint) {
        double[] state = checkpoint.doubles(STATE, 2);
        earliestEnd = state[0];
        greatestAge = state[1];
        ages = checkpoint.doubles(AGES, ages.length);
    }
}
