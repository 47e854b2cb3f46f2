package dev.canter.trainer.support;

import java.util.List;
import java.util.stream.IntStream;

/** Divides shards among the threads that drive them. */
public final class ShardGroups {
    private ShardGroups() {}

    /** Cuts a list into at most {@code parts} consecutive groups, none empty, whose sizes differ by at most one. */
    public static <T> List<List<T>> split(List<T> items, int parts) {
        int count = Math.clamp(parts, 1, items.size());
        return IntStream.range(0, count)
                .mapToObj(i -> List.copyOf(
                        items.subList(boundary(items.size(), count, i), boundary(items.size(), count, i + 1))))
                .toList();
    }

    /** Where part {@code index} starts when {@code size} things are cut into {@code parts}. */
    public static int boundary(int size, int parts, int index) {
        return (int) ((long) size * index / parts);
    }
}
