package dev.canter.backends.gym;

/** Live values of [rows, width], of which those from {@code first} on count, each held within +-{@code limit}. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record View(double[] values, int width, int first, double limit) {
    View(double[] values, int width) {
        this(values, width, 0, Double.POSITIVE_INFINITY);
    }

    View from(int column) {
        return new View(values, width, column, limit);
    }

    View within(double bound) {
        return new View(values, width, first, bound);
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

    boolean isSmallerThan(int row, double bound) {
        for (int i = 0; i < size(); i++) {
            if (Math.abs(get(row, i)) >= bound) return false;
        }
        return true;
    }
}
