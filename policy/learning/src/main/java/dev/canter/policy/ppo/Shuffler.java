package dev.canter.policy.ppo;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.env.Outcome;
import dev.canter.policy.learning.Trajectories;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Orders a rollout for each epoch: single samples, or for a policy with memory whole sequences, end to end. */
final class Shuffler {
    private final Minibatch batch;
    private final ParallelFor pool;
    private final int longest;
    private final int[] trainable;
    private final int[] starts;
    private final int[] order;
    private int samples;
    private int sequences;

    /** Sequences are cut at {@code longest} steps, which for a policy without memory is 1. */
    Shuffler(Minibatch batch, int longest, ParallelFor pool) {
        this.pool = pool;
        this.batch = batch;
        this.longest = longest;
        int room = longest > 1 ? batch.slots.length : 0;
        trainable = new int[batch.slots.length];
        starts = new int[room + 1];
        order = new int[room];
    }

    /** Takes the slots to learn from, lists them in the batch, and returns their count. */
    int begin(Trajectories trajectories) {
        samples = trajectories.listTrainable(batch.experience, trainable, pool);
        pool.runInParts(
                samples,
                ParallelFor.partsFor(samples),
                (_, from, to) -> System.arraycopy(trainable, from, batch.slots, from, to - from));

        if (longest > 1) findSequences(trajectories);
        return samples;
    }

    private void findSequences(Trajectories trajectories) {

        sequences = 0;
        int position = 0;
        for (int row = 0; row < trajectories.rows(); row++) {
            int length = 0;
            for (int step = 0; step < trajectories.steps(row); step++) {
                Outcome outcome = batch.experience.outcome(trajectories.slot(row, step));
                if (outcome != Outcome.DROPPED) {
                    if (length++ == 0) starts[sequences++] = position;
                    position++;
                }
                if (outcome != Outcome.RUNNING || length == longest) length = 0;
            }
        }
        starts[sequences] = position;
        for (int i = 0; i < sequences; i++) order[i] = i;
    }

    void shuffle(RandomGenerator random) {
        if (longest == 1) {
            shuffleSamples(random.nextLong());
            return;
        }
        shuffle(order, 0, sequences, random);
        Arrays.fill(batch.continues, 0, samples, true);
        for (int i = 0, position = 0; i < sequences; i++) {
            int length = starts[order[i] + 1] - starts[order[i]];
            System.arraycopy(trainable, starts[order[i]], batch.slots, position, length);
            batch.continues[position] = false;
            position += length;
        }
    }

    /** Shuffles parts on all threads and deals from them in turn, so a minibatch draws equally from each. */
    private void shuffleSamples(long seed) {
        int parts = ParallelFor.partsFor(samples);
        pool.runInParts(
                samples,
                parts,
                (part, from, to) ->
                        shuffle(trainable, from, to, new RandomStream(seed, RandomStream.Purpose.MINIBATCHES, part)));

        pool.runInParts(samples, parts, (_, from, to) -> {
            for (int i = from; i < to; i++) {
                batch.slots[i] = trainable[ParallelFor.partStart(samples, parts, i % parts) + i / parts];
            }
        });
    }

    private static void shuffle(int[] values, int from, int to, RandomGenerator random) {
        for (int i = to - 1; i > from; i--) {
            int j = from + (int) Math.unsignedMultiplyHigh(random.nextLong(), i - from + 1L);
            int value = values[i];
            values[i] = values[j];
            values[j] = value;
        }
    }
}
