package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Selections.ALL;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.math.Trig;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.robot.TerminationTerm;
import dev.canter.env.sim.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** The built-in entries of {@code env.terminations}. Each describes the condition that ends an episode. */
public final class TerminationTerms {
    private TerminationTerms() {}

    /** A body's z axis is more than `angle` from the vertical. */
    public record Tilt(
            @Setting("") String body, @Setting("1") double angle) implements TerminationTerm {
        public Tilt {
            Problems.check(angle > 0 && angle < Math.PI, "angle", angle, "in radians, between 0 and pi");
        }

        @Override
        public IntPredicate build(Robot robot) {
            return outside(new PostureRewards.Upright(body).build(robot), Trig.cos(angle), Double.POSITIVE_INFINITY);
        }
    }

    /** A body is lower than `min` or higher than `max`. */
    public record Height(
            @Setting("") String body,
            @Setting("-inf") double min,
            @Setting("inf") double max) implements TerminationTerm {
        public Height {
            Problems.check(min < max, "min", min, "below " + max);
        }

        @Override
        public IntPredicate build(Robot robot) {
            return outside(new PostureRewards.Height(body).build(robot), min, max);
        }
    }

    /** One of the bodies touches something in any substep of the step. */
    public record Contact(@Setting("[]") List<String> bodies) implements TerminationTerm {
        @Override
        public IntPredicate build(Robot robot) {
            return outside(new PostureRewards.Contact(bodies).build(robot), 0, 0);
        }
    }

    /** A joint's position is outside `range`. */
    public record JointRange(
            @Setting(ALL) List<String> joints,
            @Setting(Setting.REQUIRED) List<Double> range) implements TerminationTerm {
        public JointRange {
            Range.of("range", range);
        }

        @Override
        public IntPredicate build(Robot robot) {
            RowArray positions = robot.view(Field.QPOS);
            Range allowed = Range.of("range", range);
            return Arrays.stream(robot.parts().jointPositions(joints))
                    .mapToObj(column -> outside(row -> positions.get(row, column), allowed.low(), allowed.high()))
                    .reduce(IntPredicate::or)
                    .orElseThrow();
        }
    }

    /** A body is further than `max` from the body `to`. */
    public record Distance(
            @Setting("") String body,
            @Setting("world") String to,
            @Setting(Setting.REQUIRED) double max) implements TerminationTerm {
        public Distance {
            TermFunctions.requirePositive("max", max);
        }

        @Override
        public IntPredicate build(Robot robot) {
            return outside(new GoalRewards.Distance(body, to).build(robot), 0, max);
        }
    }

    /** A body is nearer than `within` to a commanded point. */
    public record TargetReached(
            @Setting("") String body,
            @Setting("target") String command,
            @Setting("0.05") double within) implements TerminationTerm {
        public TargetReached {
            TermFunctions.requirePositive("within", within);
        }

        @Override
        public IntPredicate build(Robot robot) {
            return outside(TermFunctions.distanceToTarget(robot, body, command), within, Double.POSITIVE_INFINITY);
        }
    }

    private static IntPredicate outside(IntToDoubleFunction measure, double low, double high) {
        return row -> {
            double value = measure.applyAsDouble(row);
            return value < low || value > high;
        };
    }
}
