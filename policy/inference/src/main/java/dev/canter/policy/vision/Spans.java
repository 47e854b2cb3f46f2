package dev.canter.policy.vision;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** For each place along one side of an output, the range of the input that it covers. */
final class Spans {
    final int[] starts;
    final int[] ends;

    private Spans(int count, IntUnaryOperator start, IntUnaryOperator end) {
        starts = IntStream.range(0, count).map(start).toArray();
        ends = IntStream.range(0, count).map(end).toArray();
    }

    static Spans regular(int count, int offset, int size, int stride) {
        return new Spans(count, i -> offset + i * stride, i -> offset + i * stride + size);
    }

    /** Equal shares of a side, each widened to whole pixels. */
    static Spans shares(int count, int side) {
        return new Spans(count, i -> (int) ((long) i * side / count), i -> (int) Math.ceilDiv((i + 1L) * side, count));
    }

    int count() {
        return starts.length;
    }

    int length(int place) {
        return ends[place] - starts[place];
    }
}
