package dev.canter.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** One operation on a {@link CommandQueue}. */
public sealed interface Command {
    /** A copy between pinned host memory and the device, or a fill. */
    sealed interface Transfer extends Command {}

    /** Copies all of {@code from}, which must not change until the queue has finished. */
    record Upload(MemorySegment from, DeviceBuffer to, long byteOffset) implements Transfer {}

    /** Fills all of {@code to}, which may be read once the queue has finished. */
    record Download(DeviceBuffer from, long byteOffset, MemorySegment to) implements Transfer {}

    /** Fills a buffer with zeros. */
    record Clear(DeviceBuffer buffer) implements Transfer {}

    /**
     * Runs one of Canter's kernels, with {@link Gpu#GROUP_SIZE} threads in each group of the grid.
     *
     * @param arguments each a {@link DeviceBuffer}, an {@link Integer} or a {@link Float}
     */
    record Launch(String kernel, Grid grid, List<Object> arguments) implements Command {
        /** Copies the value of one argument to native memory, from where both APIs take it. */
        public MemorySegment argumentIn(Arena arena, int index) {
            return switch (arguments.get(index)) {
                case DeviceBuffer buffer -> arena.allocateFrom(ValueLayout.JAVA_LONG, buffer.handle());
                case Float value -> arena.allocateFrom(ValueLayout.JAVA_FLOAT, value.floatValue());
                case Object value -> arena.allocateFrom(ValueLayout.JAVA_INT, ((Integer) value).intValue());
            };
        }
    }

    /**
     * A row-major matrix of floats inside a buffer.
     *
     * @param offset the index of its first value
     * @param pitch the distance between its rows
     */
    record MatrixView(DeviceBuffer buffer, int offset, int pitch) {
        public MatrixView fromColumn(int column) {
            return new MatrixView(buffer, offset + column, pitch);
        }
    }

    /**
     * Computes {@code result = left * right} with the vendor's library. The result is {@code rows} by {@code columns},
     * and each of its values is a sum of {@code depth} products. A side that is transposed is stored with its rows and
     * columns swapped.
     */
    record LibraryProduct(
            int rows,
            int columns,
            int depth,
            MatrixView left,
            boolean leftTransposed,
            MatrixView right,
            boolean rightTransposed,
            MatrixView result)
            implements Command {}

    /**
     * One pass of a convolution (a cross-correlation), with the vendor's library. It overwrites one of the three
     * buffers with a result from the other two. Images are laid out as sample, height, width, channel, and filters as
     * output, height, width, channel of the group, all without padding.
     */
    record LibraryConvolution(
            Pass pass, ConvolutionShape shape, DeviceBuffer inputs, DeviceBuffer filters, DeviceBuffer outputs)
            implements Command {
        /** Which buffer is written. In the gradient passes, {@code outputs} holds the gradient of the outputs. */
        public enum Pass {
            FORWARD,
            INPUT_GRADIENT,
            FILTER_GRADIENT
        }
    }
}
