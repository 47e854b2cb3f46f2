package dev.canter.policy.compute;

import java.util.Arrays;

/**
 * Groups the sequences of a minibatch into packs of nearly equal size, each of which becomes one {@link Chunk}. It puts
 * the longest remaining sequence into the smallest pack, until none remains. A sequence that the start of the minibatch
 * cuts needs no special care, because every slot stores the recurrent state that its step started from.
 */
final class SequencePacks {
    private static final int NONE = -1;

    private final int targetSamples;

    /** As {@link Minibatch#sortSequences} lists them. */
    private final long[] sequences;

    // Each pack is a linked list of sequences, longest first. `next` is indexed by sequence, the other two by pack.
    private final int[] next;
    private final int[] first;
    private final int[] last;

    /** A min-heap of the packs. Each entry has the pack's size in the high 32 bits and its number in the low. */
    private final long[] heap;

    SequencePacks(WorkPlan plan) {
        targetSamples = plan.chunkSamples();
        sequences = new long[plan.usesSequences() ? plan.maxSamples() : 0];
        next = new int[sequences.length];
        first = new int[Math.ceilDiv(sequences.length, targetSamples)];
        last = new int[first.length];
        heap = new long[first.length];
    }

    /** Assigns each sequence of the minibatch to a pack, and returns the number of packs. */
    int assign(Minibatch batch) {
        int count = batch.sortSequences(sequences);
        int packs = Math.min(count, Math.ceilDiv(batch.size(), targetSamples));
        Arrays.setAll(heap, pack -> pack);
        for (int sequence = count - 1; sequence >= 0; sequence--) {
            int smallest = (int) heap[0];
            boolean isEmpty = heap[0] >>> 32 == 0;
            if (isEmpty) {
                first[smallest] = sequence;
            } else {
                next[last[smallest]] = sequence;
            }
            last[smallest] = sequence;
            next[sequence] = NONE;
            growSmallest(length(sequence), packs);
        }
        return packs;
    }

    /** Adds samples to the pack at the top of the heap, and sifts it down. */
    private void growSmallest(int samples, int packs) {
        long entry = heap[0] + ((long) samples << 32);
        int parent = 0;
        for (int child = 1; child < packs; child = 2 * parent + 1) {
            if (child + 1 < packs && heap[child + 1] < heap[child]) child++;
            if (entry < heap[child]) break;
            heap[parent] = heap[child];
            parent = child;
        }
        heap[parent] = entry;
    }

    /** Fills a chunk with a pack: the first steps of its sequences, then the second steps, and so on. Thread-safe. */
    void fill(Chunk chunk, Minibatch batch, int pack) {
        chunk.packing.clear();
        for (int step = 0; step < length(first[pack]); step++) {
            int row = chunk.size();
            for (int sequence = first[pack]; sequence != NONE && step < length(sequence); sequence = next[sequence]) {
                chunk.set(row++, batch, (int) sequences[sequence] + step);
            }
            chunk.packing.addStep(row - chunk.size());
        }
    }

    private int length(int sequence) {
        return (int) (sequences[sequence] >>> 32);
    }
}
