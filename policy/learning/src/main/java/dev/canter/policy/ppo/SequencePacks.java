package dev.canter.policy.ppo;

import dev.canter.policy.memory.Packing;
import java.util.Arrays;

/**
 * Deals the sequences of a minibatch, whole, into packs of nearly equal size, each of which one thread takes through
 * the network at once. A sequence that the minibatch's edge cuts starts from the state stored at the cut.
 */
final class SequencePacks {
    private static final int NONE = -1;

    private final Minibatch batch;
    private final int target;

    /** The length of a sequence in the high half, and where it starts in the low. */
    private final long[] sequences;

    // Each pack is a linked list of sequences, longest first.
    private final int[] next;
    private final int[] first;
    private final int[] last;

    /** A heap of the packs, lightest first: the samples in the high half, and the pack in the low. */
    private final long[] loads;

    /** A pack holds about {@code target} samples, and never that plus the longest sequence. */
    SequencePacks(Minibatch batch, int maxSamples, int target) {
        this.batch = batch;
        this.target = target;
        sequences = new long[maxSamples];
        next = new int[maxSamples];
        first = new int[Math.ceilDiv(maxSamples, target)];
        last = new int[first.length];
        loads = new long[first.length];
    }

    /** Deals the present minibatch, and returns the number of packs. */
    int deal() {
        int count = 0;
        for (int start = batch.from, end = start; start < batch.to; start = end) {
            do {
                end++;
            } while (end < batch.to && batch.continues[end]);
            sequences[count++] = (long) (end - start) << 32 | start;
        }
        Arrays.sort(sequences, 0, count);
        int packs = Math.min(count, Math.ceilDiv(batch.to - batch.from, target));
        Arrays.setAll(loads, pack -> pack);
        for (int sequence = count - 1; sequence >= 0; sequence--) {
            int lightest = (int) loads[0];
            if (loads[0] >>> 32 == 0) {
                first[lightest] = sequence;
            } else {
                next[last[lightest]] = sequence;
            }
            last[lightest] = sequence;
            next[sequence] = NONE;
            loadLightest(length(sequence), packs);
        }
        return packs;
    }

    private void loadLightest(int samples, int packs) {
        long load = loads[0] + ((long) samples << 32);
        int place = 0;
        for (int child = 1; child < packs; child = 2 * place + 1) {
            if (child + 1 < packs && loads[child + 1] < loads[child]) child++;
            if (load < loads[child]) break;
            loads[place] = loads[child];
            place = child;
        }
        loads[place] = load;
    }

    /** Lists a pack's slots step by step. Threads may lay out different packs at once. */
    void layOut(int pack, int[] slots, Packing packing) {
        packing.clear();
        for (int step = 0; step < length(first[pack]); step++) {
            int row = packing.totalRows();
            for (int sequence = first[pack]; sequence != NONE && step < length(sequence); sequence = next[sequence]) {
                slots[row++] = batch.slots[(int) sequences[sequence] + step];
            }
            packing.addStep(row - packing.totalRows());
        }
    }

    private int length(int sequence) {
        return (int) (sequences[sequence] >>> 32);
    }
}
