package dev.canter.gpu.layer;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Parameters;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * Where each parameter lies in a device's buffer of weights. The layout is the CPU's, padding included, so weights,
 * gradients and Adam's moments all move between the two in one copy.
 */
public record WeightLayout(Parameters parameters) {
    /** One parameter as a matrix, whose rows are {@code pitch} apart. */
    public record Placement(int offset, int rows, int columns, int pitch) {
        /** The words that it takes, padding included. */
        public int size() {
            return rows * pitch;
        }
    }

    public Placement of(String parameter) {
        Matrix values = parameters.get(parameter).values();
        return new Placement(values.start() - Matrix.LEAD, values.rows(), values.columns(), values.stride());
    }

    public int words() {
        return parameters.values().length - Matrix.LEAD;
    }

    /** The name of the parameter that holds this word; empty if it lies beyond them all. */
    public Optional<String> parameterAt(int word) {
        return parameters.all().stream()
                .filter(parameter -> word < parameter.values().end() - Matrix.LEAD)
                .map(parameter -> parameter.spec().name())
                .findFirst();
    }

    /** The part of a CPU's array of weights or moments that the device's buffer mirrors. */
    public static MemorySegment mirrored(float[] all) {
        return MemorySegment.ofArray(all).asSlice((long) Matrix.LEAD * Float.BYTES);
    }
}
