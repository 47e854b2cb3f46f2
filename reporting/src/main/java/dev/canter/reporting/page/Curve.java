package dev.canter.reporting.page;

import java.util.Arrays;

/** One tag's values by step. Neighbouring points are averaged as the curve grows, so that its memory stays constant. */
final class Curve {
    private static final int CAPACITY = 400;

    private final double[] steps = new double[CAPACITY];
    private final double[] values = new double[CAPACITY];
    private int size;
    private long valuesPerPoint = 1;
    private long valuesInLast = 1;

    void add(long step, double value) {
        if (valuesInLast == valuesPerPoint) {
            if (size == CAPACITY) halve();
            size++;
            valuesInLast = 0;
        }
        valuesInLast++;
        steps[size - 1] = mean(steps[size - 1], (double) step);
        values[size - 1] = mean(values[size - 1], value);
    }

    /** Updates the running mean of the last point. */
    private double mean(double soFar, double next) {
        return valuesInLast == 1 ? next : soFar + (next - soFar) / (double) valuesInLast;
    }

    private void halve() {
        size /= 2;
        valuesPerPoint *= 2;
        for (int i = 0; i < size; i++) {
            steps[i] = (steps[2 * i] + steps[2 * i + 1]) / 2;
            values[i] = values[2 * i] / 2 + values[2 * i + 1] / 2;
        }
    }

    double[] steps() {
        return Arrays.copyOf(steps, size);
    }

    double lastStep() {
        return steps[size - 1];
    }

    /** Interpolates linearly between the two nearest points; NaN outside the curve. */
    double at(double step) {
        int found = Arrays.binarySearch(steps, 0, size, step);
        if (found >= 0) return values[found];
        int after = -found - 1;
        if (after == 0 || after == size) return Double.NaN;
        double share = (step - steps[after - 1]) / (steps[after] - steps[after - 1]);
        return values[after - 1] + share * (values[after] - values[after - 1]);
    }
}
