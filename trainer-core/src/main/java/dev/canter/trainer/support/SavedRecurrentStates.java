package dev.canter.trainer.support;

import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The rows' recurrent states in a resume state. A policy that remembers nothing stores none. */
public final class SavedRecurrentStates {
    /** Given in place of a slot, this saves the zero state with which an episode starts. */
    public static final int CLEARED = -1;

    private static final String TENSOR = "trainer.states";

    private SavedRecurrentStates() {}

    public static void save(Samples samples, int rows, IntUnaryOperator slotOfRow, Checkpoint checkpoint) {
        int size = samples.stateSize();
        if (size == 0) return;
        float[] states = new float[rows * size];
        for (int row = 0; row < rows; row++) {
            int slot = slotOfRow.applyAsInt(row);
            if (slot != CLEARED) System.arraycopy(samples.states(), slot * size, states, row * size, size);
        }
        checkpoint.put(TENSOR, Tensor.of(List.of(rows, size), states));
    }

    /** Whether a trainer's checkpoint holds only these states, which a resume with new episodes does not need. */
    public static boolean isAllOf(Checkpoint trainers) {
        return trainers.metadata().isEmpty()
                && trainers.tensors().keySet().stream().allMatch(TENSOR::equals);
    }

    public static void load(Samples samples, int rows, IntUnaryOperator slotOfRow, Checkpoint checkpoint) {
        int size = samples.stateSize();
        if (size == 0) return;
        float[] states =
                checkpoint.tensor(TENSOR, Tensor.Type.F32, List.of(rows, size)).floats();
        for (int row = 0; row < rows; row++) {
            System.arraycopy(states, row * size, samples.states(), slotOfRow.applyAsInt(row) * size, size);
        }
    }
}
