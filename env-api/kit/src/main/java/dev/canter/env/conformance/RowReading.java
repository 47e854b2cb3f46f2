package dev.canter.env.conformance;

import static dev.canter.env.conformance.CheckContext.ROWS;

import dev.canter.common.internal.Counts;
import dev.canter.env.space.Group;
import dev.canter.env.space.Observations;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Named copies of one row's values at one step. Checks record runs as lists of these, and compare the lists. */
final class RowReading {
    /** The row's number among all shards. */
    final int row;

    final int stepsTaken;
    private final Map<String, Object> parts = new LinkedHashMap<>();

    RowReading(int row, int stepsTaken) {
        this.row = row;
        this.stepsTaken = stepsTaken;
    }

    static List<RowReading> ofRow(List<RowReading> trace, int row) {
        return trace.stream().filter(reading -> reading.row == row).toList();
    }

    static List<RowReading> withoutRow(List<RowReading> trace, int row) {
        return trace.stream().filter(reading -> reading.row != row).toList();
    }

    /** Adds a boxed value or an array. The array is not copied, so it must not change later. */
    RowReading with(String name, Object value) {
        parts.put(name, value);
        return this;
    }

    /** Adds a copy of this row's part of each array. The arrays have {@link CheckContext#ROWS} rows. */
    RowReading withRowOf(Map<String, double[]> arrays) {
        arrays.forEach((name, values) -> {
            int width = values.length / ROWS;
            with(name, Arrays.copyOfRange(values, row * width, (row + 1) * width));
        });
        return this;
    }

    RowReading with(String what, Observations batch, int index) {
        List<Group> groups = batch.space().groups();
        for (int group = 0; group < groups.size(); group++) {
            int from = index * batch.width(group);
            int to = from + batch.width(group);
            Object values = switch (groups.get(group).type()) {
                case FLOAT32 -> Arrays.copyOfRange(batch.floats(group), from, to);
                case UINT8 -> Arrays.copyOfRange(batch.bytes(group), from, to);
                case INT32 -> Arrays.copyOfRange(batch.ints(group), from, to);
            };
            with(what + " " + groups.get(group).name(), values);
        }
        return this;
    }

    String place() {
        return "in row " + row + (stepsTaken == 0 ? " at the start" : " after " + Counts.of(stepsTaken, "step"));
    }

    /** Describes the first value that differs from that of the same name in {@code other}, if any does. */
    Optional<ViolationException> differenceFrom(RowReading other, String circumstance) {
        for (Map.Entry<String, Object> part : parts.entrySet()) {
            Object seen = part.getValue();
            Object expected = other.parts.getOrDefault(part.getKey(), "nothing");
            if (Objects.deepEquals(seen, expected)) continue;
            String name = part.getKey();
            int index = mismatch(seen, expected);
            if (index >= 0) name += "[" + index + "]";
            return Optional.of(new ViolationException(
                    circumstance + ", " + name + " is " + format(seen, index) + " " + place(),
                    format(expected, index)));
        }
        return Optional.empty();
    }

    private static int mismatch(Object one, Object other) {
        if (!one.getClass().isArray() || !other.getClass().isArray()) return -1;
        int shared = Math.min(Array.getLength(one), Array.getLength(other));
        return IntStream.range(0, shared)
                .filter(i -> !Array.get(one, i).equals(Array.get(other, i)))
                .findFirst()
                .orElse(-1);
    }

    private static String format(Object value, int index) {
        if (!value.getClass().isArray()) return value.toString();
        if (index < 0) return Array.getLength(value) + " values";
        return value instanceof byte[] bytes
                ? Integer.toString(bytes[index] & 0xff)
                : Array.get(value, index).toString();
    }
}
