package dev.canter.env.space;

import dev.canter.common.BadInputException;

/** A batch of observations: for each group one flat array, in which row {@code r} starts at {@code r * width}. */
public final class Observations {
    /** The most values that one Java array holds. */
    public static final int MAX_VALUES = Integer.MAX_VALUE - 8;

    private final ObservationSpace space;
    private final int rows;
    private final int[] widths;
    private final Object[] arrays;

    public Observations(ObservationSpace space, int rows) {
        this.space = space;
        this.rows = rows;
        widths = space.groups().stream().mapToInt(Group::width).toArray();
        arrays = space.groups().stream().map(group -> allocate(group, rows)).toArray();
    }

    private static Object allocate(Group group, int rows) {
        long values = (long) rows * group.width();
        if (values > MAX_VALUES) {
            throw new BadInputException(rows + " observations of " + group + " are " + values
                    + " values, but an array holds " + MAX_VALUES + "; use fewer environments or steps");
        }
        return switch (group.type()) {
            case FLOAT32 -> new float[(int) values];
            case UINT8 -> new byte[(int) values];
            case INT32 -> new int[(int) values];
        };
    }

    public ObservationSpace space() {
        return space;
    }

    public int rows() {
        return rows;
    }

    /** The values in one row of the group at this position. */
    public int width(int group) {
        return widths[group];
    }

    public float[] floats(int group) {
        if (arrays[group] instanceof float[] values) return values;
        throw wrongType(group, ElementType.FLOAT32);
    }

    public byte[] bytes(int group) {
        if (arrays[group] instanceof byte[] values) return values;
        throw wrongType(group, ElementType.UINT8);
    }

    public int[] ints(int group) {
        if (arrays[group] instanceof int[] values) return values;
        throw wrongType(group, ElementType.INT32);
    }

    public float[] floats(String group) {
        return floats(space.indexOf(group));
    }

    public byte[] bytes(String group) {
        return bytes(space.indexOf(group));
    }

    public int[] ints(String group) {
        return ints(space.indexOf(group));
    }

    /** Copies {@code count} rows of every group from a batch of the same space. */
    public void copyRows(int toRow, Observations from, int fromRow, int count) {
        for (int group = 0; group < arrays.length; group++) {
            int width = widths[group];
            System.arraycopy(from.arrays[group], fromRow * width, arrays[group], toRow * width, count * width);
        }
    }

    private IllegalArgumentException wrongType(int group, ElementType asked) {
        return new IllegalArgumentException(
                "observation group " + space.groups().get(group) + " does not hold " + asked + " values");
    }
}
