package dev.canter.env.robot;

/** An entry of a group of {@code env.observations}. The task adds noise, clipping, scale and history. */
public interface ObservationTerm {
    Signal build(Robot robot);

    /** The term's {@code width} values for each row, and how to read them. */
    record Signal(int width, Reader reader) {
        /** All columns of an array. */
        public static Signal of(RowArray array) {
            return new Signal(array.width(), array::get);
        }

        /** Some columns of an array. */
        public static Signal of(RowArray array, int[] columns) {
            return new Signal(columns.length, (row, index) -> array.get(row, columns[index]));
        }
    }

    /** Reads one of a row's values. */
    @FunctionalInterface
    interface Reader {
        double value(int row, int index);
    }
}
