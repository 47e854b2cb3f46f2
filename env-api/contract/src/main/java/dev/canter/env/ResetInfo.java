package dev.canter.env;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Stores what resets pass to {@link Episode#info}: for each name, the same number of values in every row. */
final class ResetInfo {
    private final int rows;
    private final Map<String, double[]> arrays = new TreeMap<>();
    private final Map<String, double[]> view = Collections.unmodifiableMap(arrays);

    ResetInfo(int rows) {
        this.rows = rows;
    }

    Map<String, double[]> view() {
        return view;
    }

    /** A new name, or a new width, starts as zeros in all other rows. A hook may reset rows on several threads. */
    synchronized void put(String name, int row, double[] values) {
        int size = Math.multiplyExact(rows, values.length);
        double[] array = arrays.get(name);
        if (array == null || array.length != size) {
            array = new double[size];
            arrays.put(name, array);
        }
        System.arraycopy(values, 0, array, row * values.length, values.length);
    }

    void clear() {
        arrays.clear();
    }

    void save(int row, DataOutput out) throws IOException {
        out.writeInt(arrays.size());
        for (Map.Entry<String, double[]> entry : arrays.entrySet()) {
            int width = entry.getValue().length / rows;
            out.writeUTF(entry.getKey());
            out.writeInt(width);
            for (int i = 0; i < width; i++) out.writeDouble(entry.getValue()[row * width + i]);
        }
    }

    void load(int row, DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            double[] values = new double[in.readInt()];
            for (int i = 0; i < values.length; i++) values[i] = in.readDouble();
            put(name, row, values);
        }
    }
}
