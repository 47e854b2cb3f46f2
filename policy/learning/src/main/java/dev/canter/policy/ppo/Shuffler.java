package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.env.Outcome;
import dev.canter.policy.compute.Minibatch;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.Trajectories;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Shuffles a rollout for each epoch, and cuts it into minibatches. For a policy without memory it shuffles single
 * samples. For one with memory it shuffles sequences of consecutive steps, and lists them end to end.
 */
final class Shuffler {
    private final Experience experience;
    private final ParallelFor pool;
    private final int longestSequence;
    private final int[] trainable;

    // The order of the current epoch, of which `minibatch` is a view.
    private final int[] shuffled;
    private final boolean[] continues;
    private final Minibatch minibatch;

    /** Where each sequence starts in {@link #trainable}, and last where the final one ends. */
    private final int[] sequenceStarts;

    private final int[] sequenceOrder;
    private int samples;
    private int sequences;

    /** Sequences are cut at {@code longestSequence} steps, which for a policy without memory is 1. */
    Shuffler(Experience experience, int longestSequence, ParallelFor pool) {
        this.experience = experience;
        this.longestSequence = longestSequence;
        this.pool = pool;
        int slots = experience.samples().slots();
        trainable = new int[slots];
        shuffled = new int[slots];
        continues = new boolean[slots];
        minibatch = new Minibatch(shuffled, continues);
        sequenceOrder = new int[longestSequence > 1 ? slots : 0];
        sequenceStarts = new int[sequenceOrder.length + 1];
    }

    /** Lists the slots to learn from in a new rollout, and returns their count. */
    int beginRollout(Trajectories trajectories) {
        samples = trajectories.listTrainable(experience, trainable, pool);
        if (longestSequence > 1) findSequences(trajectories);
        return samples;
    }

    /** The slots that {@link #beginRollout} listed. They are in time order until the first {@link #shuffle}. */
    int[] trainableSlots() {
        return trainable;
    }

    private void findSequences(Trajectories trajectories) {
        sequences = 0;
        int position = 0;
        for (int row = 0; row < trajectories.rows(); row++) {
            int length = 0;
            for (int step = 0; step < trajectories.steps(row); step++) {
                Outcome outcome = experience.outcome(trajectories.slot(row, step));
                if (outcome != Outcome.DROPPED) {
                    if (length++ == 0) sequenceStarts[sequences++] = position;
                    position++;
                }
                if (outcome != Outcome.RUNNING || length == longestSequence) length = 0;
            }
        }
        sequenceStarts[sequences] = position;
        for (int i = 0; i < sequences; i++) sequenceOrder[i] = i;
    }

    /** Draws the order of the next epoch. */
    void shuffle(RandomGenerator random) {
        if (longestSequence > 1) {
            shuffleSequences(random);
        } else {
            shuffleSamples(random.nextLong());
        }
    }

    /** One of the {@code count} minibatches of the current epoch. It is valid until the next call. */
    Minibatch minibatch(int index, int count) {
        return minibatch.select((int) ((long) samples * index / count), (int) (samples * (index + 1L) / count));
    }

    private void shuffleSequences(RandomGenerator random) {
        shuffleRange(sequenceOrder, 0, sequences, random);
        Arrays.fill(continues, 0, samples, true);
        for (int i = 0, position = 0; i < sequences; i++) {
            int start = sequenceStarts[sequenceOrder[i]];
            int length = sequenceStarts[sequenceOrder[i] + 1] - start;
            System.arraycopy(trainable, start, shuffled, position, length);
            continues[position] = false;
            position += length;
        }
    }

    /** Shuffles parts of the rollout in parallel and then interleaves them, so each minibatch draws on all equally. */
    private void shuffleSamples(long seed) {
        int parts = ParallelFor.partsFor(samples);
        pool.runInParts(samples, parts, (part, from, to) -> {
            shuffleRange(trainable, from, to, new RandomStream(seed, RandomStream.Purpose.MINIBATCHES, part));
        });
        pool.runInParts(samples, parts, (_, from, to) -> {
            // Entry i comes from part i % parts. Copying part by part needs no division for each entry.
            for (int first = from; first < Math.min(to, from + parts); first++) {
                int source = ParallelFor.partStart(samples, parts, first % parts) + first / parts;
                for (int i = first; i < to; i += parts) shuffled[i] = trainable[source++];
            }
        });
    }

    /** A Fisher-Yates shuffle. */
    private static void shuffleRange(int[] values, int from, int to, RandomGenerator random) {
        for (int i = to - 1; i > from; i--) {
            int j = from + (int) Math.unsignedMultiplyHigh(random.nextLong(), i - from + 1L);
            int value = values[i];
            values[i] = values[j];
            values[j] = value;
        }
    }
}
