package dev.canter.gpu.acting;

import dev.canter.gpu.network.Records;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Samples;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The records of a rollout on a device. An actor copies each record that it acts on into this buffer, so an observation
 * crosses to the device only once. Any slot that was filled in another way is sent before the update.
 *
 * <p>Several queues write to the buffer at once, but never to the same slot.
 */
public final class GpuRollout {
    /** The most words that are sent at a time, unless one record is larger. */
    private static final int UPLOAD_WORDS = 1 << 20;

    // What is known of a slot.
    private static final byte MISSING = 0;
    private static final byte KEPT = 1;
    private static final byte LEARNED_FROM = 2;

    private final Samples samples;
    private final Records records;
    private final Workspace workspace;
    private final byte[] progress;

    /** The learner reads {@code records} through {@code workspace}. */
    public GpuRollout(Samples samples, Records records, Workspace workspace) {
        this.samples = samples;
        this.records = records;
        this.workspace = workspace;
        progress = new byte[samples.slots()];
    }

    boolean mirrors(Samples other) {
        return samples == other;
    }

    Records records() {
        return records;
    }

    /** Notes that an actor has read a slot, and whether it has kept the record. */
    void mark(int slot, boolean kept) {
        progress[slot] = kept ? KEPT : MISSING;
    }

    /** Whether the device has the records of these slots, because they are those of the last update. */
    boolean wasLearnedFrom(int[] slots, int count) {
        return IntStream.range(0, count).allMatch(i -> progress[slots[i]] == LEARNED_FROM);
    }

    /** Sends those of an update's slots that no actor has kept since the last update. */
    public void complete(int[] slots, int count) {
        int[] missing = Arrays.stream(slots, 0, count)
                .filter(slot -> progress[slot] != KEPT)
                .sorted()
                .toArray();
        int words = records.pitch();
        for (int first = 0, end = 0; first < missing.length; first = end) {
            do {
                end++;
            } while (end < missing.length
                    && missing[end] == missing[end - 1] + 1
                    && (end - first + 1L) * words <= UPLOAD_WORDS);
            var adjacent = MemorySegment.ofArray(new int[(end - first) * words]);
            for (int i = first; i < end; i++) {
                records.layout().write(samples, missing[i], adjacent, (long) (i - first) * words);
            }
            workspace.write(adjacent, records.buffer(), (long) missing[first] * words);
        }
        for (int i = 0; i < count; i++) progress[slots[i]] = LEARNED_FROM;
    }
}
