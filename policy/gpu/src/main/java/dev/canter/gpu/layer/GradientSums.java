package dev.canter.gpu.layer;

import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * The gradient of all weights, and the partial sums that it is made of. A sum over a batch is divided into parts, so
 * that many thread groups can work on it without atomic additions, whose order would vary. One launch at the end of the
 * backward pass adds up the parts of all parameters.
 */
public final class GradientSums {
    /** As a number of parts: one for each sample of the batch. */
    static final int PER_SAMPLE = -1;

    /** With more parts than this, the threads of a group share the parts of {@link #FEW_VALUES} values. */
    private static final int MANY_PARTS = 16;

    private static final int FEW_VALUES = 32;

    /** Where a kernel writes the first part. The others follow it without a gap. */
    public record Destination(DeviceBuffer buffer, int offset, int parts) {}

    private final Workspace workspace;
    private final int capacity;
    private final DeviceBuffer gradient;
    private final DeviceBuffer partials;
    private final List<int[]> entries = new ArrayList<>();

    /** {@code words} is the length of the gradient's buffer, and {@code capacity} the most samples of a batch. */
    public GradientSums(Workspace workspace, int words, int capacity) {
        this.workspace = workspace;
        this.capacity = capacity;
        gradient = workspace.buffer(words);
        partials = workspace.buffer(0);
    }

    public DeviceBuffer gradient() {
        return gradient;
    }

    /** Makes room for the parts of {@code size} words of the gradient, from {@code offset} on. */
    Destination reserve(int offset, int size, int parts) {
        if (parts == 1) return new Destination(gradient, offset, 1);
        int first = partials.append((long) size * (parts == PER_SAMPLE ? capacity : parts));
        int width = parts == PER_SAMPLE || parts > MANY_PARTS ? FEW_VALUES : Gpu.GROUP_SIZE;
        for (int done = 0; done < size; done += width) {
            entries.add(new int[] {offset + done, first + done, Math.min(width, size - done), size, parts});
        }
        return new Destination(partials, first, parts);
    }

    /** Call it once all layers are built. Returns what adds the final launch, for a number of samples. */
    public ObjIntConsumer<Commands> finalSum() {
        if (entries.isEmpty()) return (_, _) -> {};
        DeviceBuffer table =
                workspace.constant(entries.stream().flatMapToInt(IntStream::of).toArray());
        var grid = new Grid(entries.size(), 1, 1);
        return (commands, samples) -> commands.launch("sum_partials", grid, table, samples, partials, gradient);
    }
}
