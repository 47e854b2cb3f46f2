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
 * The named arrays in which a robot task keeps all of its per-row state. They are saved by name, so a resumed run may
 * have other terms: an array that was not saved gets its initial values, and a saved one that no term uses is skipped.
 */
final class RowStore {
    private final int rows;
    private final Map<String, StoredArray> byName = new LinkedHashMap<>();
    /** The values of {@code byName}, in a list that a reset can walk without allocating an iterator. */
    private final List<StoredArray> arrays = new ArrayList<>();

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record StoredArray(RowArray array, double[] initial) {}

    RowStore(int rows) {
        this.rows = rows;
    }

    RowArray zeros(String name, int width) {
        return filled(name, Collections.nCopies(width, 0.0));
    }

    /** Gets or creates the array of this name. Each reset of a row sets its values to {@code initial}. */
    RowArray filled(String name, List<Double> initial) {
        StoredArray existing = byName.get(name);
        if (existing != null) return existing.array;
        double[] first = initial.stream().mapToDouble(Double::doubleValue).toArray();
        double[] values = new double[Math.multiplyExact(rows, first.length)];
        Arrays.setAll(values, i -> first[i % first.length]);
        var created = new StoredArray(new RowArray(values, first.length), first);
        byName.put(name, created);
        arrays.add(created);
        return created.array;
    }

    void reset(int row) {
        for (int i = 0; i < arrays.size(); i++) {
            StoredArray stored = arrays.get(i);
            System.arraycopy(stored.initial, 0, stored.array.values(), stored.array.at(row, 0), stored.initial.length);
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

    /** Loads a row, and returns the names of all arrays that it was saved with. */
    Set<String> load(int row, DataInput in) throws IOException {
        reset(row);
        Set<String> names = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            names.add(name);
            StoredArray stored = byName.get(name);
            int width = in.readInt();
            for (int i = 0; i < width; i++) {
                double value = in.readDouble();
                if (stored != null && stored.array.width() == width) stored.array.set(row, i, value);
            }
        }
        return names;
    }
}
