package dev.canter.gpu.learning;

import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.config.PpoConfig;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** The buffer in which the device notes each minibatch's statistics, for the host to read when the update is over. */
final class MinibatchLog {
    /** Those of the policy loss and then those of the value loss, as {@code losses.cl} lists them. */
    static final int STATISTICS = 9;

    // A row has the sum, minimum and maximum of each statistic, and then these.
    private static final int NORM = 3 * STATISTICS;
    private static final int FIRST_NOT_FINITE = NORM + 1;
    private static final int ROW_WORDS = NORM + 2;

    /** The batch tables of all queued minibatches wait in pinned memory, of which they may take this much. */
    private static final long MAX_TABLE_WORDS = 1 << 24;

    private final int rows;
    private final DeviceBuffer buffer;

    MinibatchLog(Workspace workspace, PpoConfig config, long tableWords) {
        long minibatches = (long) config.ppoEpoch() * config.numMiniBatch();
        rows = (int) Math.clamp(MAX_TABLE_WORDS / tableWords, 1, minibatches);
        buffer = workspace.buffer((long) rows * ROW_WORDS);
    }

    /** How many minibatches can be queued before the log must be read. That is a whole update, unless it is huge. */
    int rows() {
        return rows;
    }

    DeviceBuffer buffer() {
        return buffer;
    }

    /** Waits for the device, and returns the first {@code count} rows. */
    List<Row> read(Workspace workspace, int count) {
        var all = MemorySegment.ofArray(new int[count * ROW_WORDS]);
        workspace.read(buffer, 0, all);
        return all.elements(MemoryLayout.sequenceLayout(ROW_WORDS, ValueLayout.JAVA_INT))
                .map(Row::new)
                .toList();
    }

    /** The figures of one minibatch. */
    record Row(MemorySegment words) {
        /** The norm of the gradient on all ranks. */
        double norm() {
            return get(NORM);
        }

        /** The first word of the gradient whose square is not finite, or one beyond all weights. */
        int firstNotFinite() {
            return words.getAtIndex(ValueLayout.JAVA_INT, FIRST_NOT_FINITE);
        }

        /** Copies {@code count} statistics, from {@code first} on, to the totals of their loss. */
        void copyTo(LossTotals totals, int first, int count) {
            for (int i = 0; i < count; i++) {
                int at = 3 * (first + i);
                totals.set(i, get(at), get(at + 1), get(at + 2));
            }
        }

        private float get(int word) {
            return words.getAtIndex(ValueLayout.JAVA_FLOAT, word);
        }
    }
}
