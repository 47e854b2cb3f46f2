package dev.canter.env.conformance;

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

/** Copies of named values of one row at one moment, to be compared bit for bit. */
final class Reading {
    /** Counted over all shards. */
    final int row;

    final int tick;
    private final Map<String, Object> parts = new LinkedHashMap<>();

    Reading(int row, int tick) {
        this.row = row;
        this.tick = tick;
    }

    static List<Reading> ofRow(List<Reading> trace, int row) {
        return trace.stream().filter(reading -> reading.row == row).toList();
    }

    static List<Reading> withoutRow(List<Reading> trace, int row) {
        return trace.stream().filter(reading -> reading.row != row).toList();
    }

    /** Adds a boxed value, or an array that nobody else holds. */
    Reading with(String name, Object value) {
        parts.put(name, value);
        return this;
    }

    /** Adds one row of an array of so many. */
    Reading with(String name, double[] values, int index, int rows) {
        int width = values.length / rows;
        return with(name, Arrays.copyOfRange(values, index * width, (index + 1) * width));
    }

    Reading with(String what, Observations batch, int index) {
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
        return "in row " + row + (tick == 0 ? " at the start" : " after " + Counts.of(tick, "step"));
    }

    /** The first value that is not the other's, as a violation to throw. */
    Optional<Violation> differenceFrom(Reading other, String circumstance) {
        for (Map.Entry<String, Object> part : parts.entrySet()) {
            Object seen = part.getValue();
            Object expected = other.parts.getOrDefault(part.getKey(), "nothing");
            if (Objects.deepEquals(seen, expected)) continue;
            String name = part.getKey();
            int index = mismatch(seen, expected);
            if (index >= 0) name += "[" + index + "]";
            return Optional.of(new Violation(
                    circumstance + ", " + name + " is " + show(seen, index) + " " + place(), show(expected, index)));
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

    private static String show(Object value, int index) {
        if (!value.getClass().isArray()) return value.toString();
        if (index < 0) return Array.getLength(value) + " values";
        return value instanceof byte[] bytes
                ? Integer.toString(bytes[index] & 0xff)
                : Array.get(value, index).toString();
    }
}
