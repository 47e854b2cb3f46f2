package dev.canter.backends.robot.terms;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.sim.PhysicsParameter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Arithmetic that several terms share. */
final class Measures {
    /** The default of a selection of joints, geoms or actuators. */
    static final String ALL = "['*']";

    private Measures() {}

    static double square(double value) {
        return value * value;
    }

    /** 1 for no error, and about a third at an error of {@code std}. */
    static double closeness(double error, double std) {
        return StrictMath.exp(-square(error / std));
    }

    static IntToDoubleFunction sumOfSquares(RowArray array, int... columns) {
        return row -> {
            double sum = 0;
            for (int column : columns) sum += square(array.get(row, column));
            return sum;
        };
    }

    /** From the three values at {@code fromColumn} to those at {@code toColumn}. */
    static IntToDoubleFunction distance(RowArray from, int fromColumn, RowArray to, int toColumn) {
        return row -> {
            double sum = 0;
            for (int i = 0; i < 3; i++) sum += square(to.get(row, toColumn + i) - from.get(row, fromColumn + i));
            return Math.sqrt(sum);
        };
    }

    static IntToDoubleFunction distanceToTarget(Robot robot, String body, String command) {
        return distance(robot.bodyPositions(), 3 * robot.parts().body(body), threeValues(robot, command), 0);
    }

    static IntToDoubleFunction height(Robot robot, String body) {
        RowArray positions = robot.bodyPositions();
        int z = 3 * robot.parts().body(body) + 2;
        return row -> positions.get(row, z);
    }

    /** The cosine of the angle between a body's z axis and the world's. */
    static IntToDoubleFunction uprightness(Robot robot, String body) {
        int w = 4 * robot.parts().body(body);
        IntToDoubleFunction lean = sumOfSquares(robot.bodyQuaternions(), w + 1, w + 2);
        return row -> 1 - 2 * lean.applyAsDouble(row);
    }

    /** How many of the bodies touched something in any substep of the step. */
    static IntToDoubleFunction contacts(Robot robot, List<String> patterns) {
        RowArray touched = robot.touchedInStep();
        int[] bodies = Selections.touchingBodies(robot, patterns);
        return row -> {
            double count = 0;
            for (int body : bodies) count += touched.get(row, body);
            return count;
        };
    }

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

    static double[] defaults(Robot robot, int[] columns) {
        return Arrays.stream(columns).mapToDouble(robot.defaultPositions()::get).toArray();
    }

    /** A physical constant as the model has it, before any event. */
    static List<Double> modelValues(Robot robot, PhysicsParameter parameter) {
        return Objects.requireNonNull(robot.model().defaults().get(parameter));
    }

    static void requirePositive(String key, double value) {
        new Problems().positive(key, value).throwIfAny();
    }
}
