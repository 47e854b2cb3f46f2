package dev.canter.policy.compute;

import dev.canter.policy.memory.SequencePacking;

/** The samples of a minibatch that one thread takes through a tower at one time. It is refilled for each pass. */
final class Chunk {
    /** For each row, the number of its sample in the minibatch. */
    final int[] samples;

    /** For each row, its slot in the experience. */
    final int[] slots;

    /** Which rows are the first steps of their sequences, which are the second steps, and so on. */
    final SequencePacking packing;

    Chunk(WorkPlan plan) {
        samples = new int[plan.chunkCapacity()];
        slots = new int[samples.length];
        packing = new SequencePacking(plan.longestSequence());
    }

    int size() {
        return packing.totalRows();
    }

    void set(int row, Minibatch batch, int sample) {
        samples[row] = sample;
        slots[row] = batch.slot(sample);
    }

    /** Takes {@code count} adjacent samples of a minibatch, each as a sequence of one step. */
    void fill(Minibatch batch, int firstSample, int count) {
        for (int row = 0; row < count; row++) set(row, batch, firstSample + row);
        packing.clear().addStep(count);
    }
}
