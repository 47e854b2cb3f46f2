package dev.canter.backends.robot.terms;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.env.robot.ObservationTerm.Reader;
import dev.canter.env.robot.ObservationTerm.Signal;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.PhysicsParameter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The functions of a row from which several terms are composed, and their shared checks. */
final class TermFunctions {
    private TermFunctions() {}

    static double square(double value) {
        return value * value;
    }

    /** The usual tracking reward: 1 for no error, and 1/e for an error of {@code std}. */
    static double gaussian(double error, double std) {
        return StrictMath.exp(-square(error / std));
    }

    /** The sum of a row's values for the indices from 0 to {@code count - 1}, each of which is read once, in order. */
    static IntToDoubleFunction sum(int count, Reader values) {
        return row -> {
            double sum = 0;
            for (int i = 0; i < count; i++) sum += values.value(row, i);
            return sum;
        };
    }

    static IntToDoubleFunction mean(int count, Reader values) {
        IntToDoubleFunction sum = sum(count, values);
        return row -> sum.applyAsDouble(row) / count;
    }

    static IntToDoubleFunction sumOfSquares(Signal signal) {
        return sum(signal.width(), (row, i) -> square(signal.reader().value(row, i)));
    }

    static IntToDoubleFunction sumOfSquares(RowArray array, int... columns) {
        return sumOfSquares(Signal.of(array, columns));
    }

    /** The distance between two points, each of which is three consecutive columns of an array. */
    static IntToDoubleFunction distance(RowArray from, int fromColumn, RowArray to, int toColumn) {
        IntToDoubleFunction squared =
                sum(3, (row, i) -> square(to.get(row, toColumn + i) - from.get(row, fromColumn + i)));
        return row -> Math.sqrt(squared.applyAsDouble(row));
    }

    static IntToDoubleFunction distanceToTarget(Robot robot, String body, String command) {
        return distance(robot.bodyPositions(), 3 * robot.parts().body(body), threeValues(robot, command), 0);
    }

    /** The values of a command, which must have three. */
    static RowArray threeValues(Robot robot, String command) {
        RowArray values = robot.command(command);
        if (values.width() == 3) return values;
        throw new BadInputException("it needs a command of 3 values, but " + command + " has " + values.width());
    }

    /** The columns of x, y and z of each body, in an array with three for every body. */
    static int[] xyzColumns(int[] bodies) {
        return Arrays.stream(bodies)
                .flatMap(body -> IntStream.range(3 * body, 3 * body + 3))
                .toArray();
    }

    /** The model's own values of a physical parameter, before any event changes them. */
    static List<Double> modelValues(Robot robot, PhysicsParameter parameter) {
        return Objects.requireNonNull(robot.model().defaults().get(parameter));
    }

    static void requirePositive(String key, double value) {
        new Problems().positive(key, value).throwIfAny();
    }
}
