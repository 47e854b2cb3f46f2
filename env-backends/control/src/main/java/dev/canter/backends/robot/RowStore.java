package dev.canter.backends.robot;

import dev.canter.env.robot.RowArray;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that a task keeps for its rows. Saving by name lets a resumed run have other terms: what is new starts as an
 * episode would, and what is gone is passed over.
 */
final class RowStore {
    private final int rows;
    private final Map<String, Slot> byName = new LinkedHashMap<>();
    private final List<Slot> slots = new ArrayList<>();

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Slot(RowArray array, double[] initial) {}

    RowStore(int rows) {
        this.rows = rows;
    }

    RowArray zeros(String name, int width) {
        return filled(name, Collections.nCopies(width, 0.0));
    }

    /** The array of this name, whose rows begin each episode as {@code initial}. */
    RowArray filled(String name, List<Double> initial) {
        return byName.computeIfAbsent(name, _ -> {
                    double[] first =
                            initial.stream().mapToDouble(Double::doubleValue).toArray();
                    double[] values = new double[Math.multiplyExact(rows, first.length)];
                    Arrays.setAll(values, i -> first[i % first.length]);
                    slots.add(new Slot(new RowArray(values, first.length), first));
                    return slots.getLast();
                })
                .array;
    }

    void clear(int row) {
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            System.arraycopy(slot.initial, 0, slot.array.values(), slot.array.at(row, 0), slot.initial.length);
        }
    }

    void save(int row, DataOutput out) throws IOException {
        out.writeInt(byName.size());
        for (var named : byName.entrySet()) {
            RowArray array = named.getValue().array;
            out.writeUTF(named.getKey());
            out.writeInt(array.width());
            for (int i = 0; i < array.width(); i++) out.writeDouble(array.get(row, i));
        }
    }

    /** Returns the names that the row was saved with. */
    Set<String> load(int row, DataInput in) throws IOException {
        clear(row);
        Set<String> names = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            names.add(name);
            Slot slot = byName.get(name);
            int width = in.readInt();
            for (int i = 0; i < width; i++) {
                double value = in.readDouble();
                if (slot != null && slot.array.width() == width) slot.array.set(row, i, value);
            }
        }
        return names;
    }
}
