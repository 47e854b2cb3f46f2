package dev.canter.backends.gym;

/**
 * A view of a live array of the simulator, laid out as [rows, width]. It skips the columns before {@code first}, and
 * clips each value to plus and minus {@code limit}.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record StateView(double[] values, int width, int first, double limit) {
    StateView(double[] values, int rows) {
        this(values, values.length / rows, 0, Double.POSITIVE_INFINITY);
    }

    StateView from(int column) {
        return new StateView(values, width, column, limit);
    }

    StateView clipped(double bound) {
        return new StateView(values, width, first, bound);
    }

    int size() {
        return width - first;
    }

    double get(int row, int index) {
        return Math.clamp(values[row * width + first + index], -limit, limit);
    }

    double sumOfSquares(int row) {
        double sum = 0;
        for (int i = 0; i < size(); i++) sum += get(row, i) * get(row, i);
        return sum;
    }

    boolean allSmallerThan(int row, double bound) {
        for (int i = 0; i < size(); i++) {
            if (Math.abs(get(row, i)) >= bound) return false;
        }
        return true;
    }
}
