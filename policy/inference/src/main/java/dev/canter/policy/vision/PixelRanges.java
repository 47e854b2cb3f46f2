package dev.canter.policy.vision;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** For each pixel along one side of a {@link BoxMeanLayer}'s output, the range of input pixels that it averages. */
final class PixelRanges {
    final int[] starts;
    final int[] ends;

    private PixelRanges(int count, IntUnaryOperator start, IntUnaryOperator end) {
        starts = IntStream.range(0, count).map(start).toArray();
        ends = IntStream.range(0, count).map(end).toArray();
    }

    /** Ranges of {@code size} pixels that start {@code stride} apart, the first at {@code offset}. */
    static PixelRanges regular(int count, int offset, int size, int stride) {
        return new PixelRanges(count, i -> offset + i * stride, i -> offset + i * stride + size);
    }

    /** Divides a side into equal parts, and widens each to whole pixels. */
    static PixelRanges equalParts(int count, int side) {
        return new PixelRanges(
                count, i -> (int) ((long) i * side / count), i -> (int) (((i + 1L) * side + count - 1) / count));
    }

    int count() {
        return starts.length;
    }

    int length(int pixel) {
        return ends[pixel] - starts[pixel];
    }
}
