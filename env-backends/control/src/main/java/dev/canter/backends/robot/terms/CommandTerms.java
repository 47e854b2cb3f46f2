package dev.canter.backends.robot.terms;

import static dev.canter.backends.robot.terms.Range.NONE;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.robot.CommandTerm;
import dev.canter.env.robot.Robot;
import dev.canter.env.robot.RowArray;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.sim.Quaternions;
import java.util.List;
import java.util.random.RandomGenerator;

/** The built-in entries of {@code env.commands}. */
public final class CommandTerms {
    private static final Color OVERLAY_COLOR = new Color(0.1, 0.65, 0.3, 0.9);

    private CommandTerms() {}

    /** Forward, leftward and yaw velocities in the base's frame. With probability `standing`, all three are 0. */
    public record Velocity(
            @Setting("[-1, 1]") List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> yaw,
            @Setting("0") double standing)
            implements CommandTerm {
        private static final double ARROW_HEIGHT = 0.2;
        private static final double ARROW_SECONDS = 0.5;

        public Velocity {
            Range.of("x", x);
            Range.of("y", y);
            Range.of("yaw", yaw);
            new Problems().fraction("standing", standing).throwIfAny();
        }

        @Override
        public int width() {
            return 3;
        }

        @Override
        public Command build(Robot robot, RowArray values) {
            Range[] ranges = {Range.of("x", x), Range.of("y", y), Range.of("yaw", yaw)};
            return new Command() {
                @Override
                public void sample(int row, RandomGenerator random, double strength) {
                    double factor = random.nextDouble() < standing ? 0 : strength;
                    for (int i = 0; i < 3; i++) values.set(row, i, factor * ranges[i].draw(random));
                }

                @Override
                public List<Overlay> overlays(int row) {
                    return arrow(robot, row, values.get(row, 0), values.get(row, 1));
                }
            };
        }

        private static List<Overlay> arrow(Robot robot, int row, double forward, double left) {
            int base = robot.model().base();
            RowArray quaternions = robot.bodyQuaternions();
            double[] direction = {ARROW_SECONDS * forward, ARROW_SECONDS * left, 0};
            Quaternions.rotate(quaternions.values(), quaternions.at(row, 4 * base), direction, 0, direction, 0);
            var horizontal = new Point(direction[0], direction[1], 0);
            if (horizontal.length() < 1e-3) return List.of();
            Point above = point(robot.bodyPositions(), row, 3 * base).plus(new Point(0, 0, ARROW_HEIGHT));
            return List.of(Overlay.arrow(above, horizontal).colored(OVERLAY_COLOR));
        }
    }

    /** A point in a box, in the world's frame. A curriculum's lower level shrinks the box towards its middle. */
    public record Target(@Setting(Setting.INLINE) Range.Xyz axes) implements CommandTerm {
        private static final double RADIUS = 0.03;

        @Override
        public int width() {
            return 3;
        }

        @Override
        public Command build(Robot robot, RowArray values) {
            Range[] ranges = axes.ranges();
            return new Command() {
                @Override
                public void sample(int row, RandomGenerator random, double strength) {
                    for (int i = 0; i < 3; i++) {
                        double middle = (ranges[i].low() + ranges[i].high()) / 2;
                        values.set(row, i, middle + strength * (ranges[i].draw(random) - middle));
                    }
                }

                @Override
                public List<Overlay> overlays(int row) {
                    return List.of(Overlay.sphere(point(values, row, 0), RADIUS).colored(OVERLAY_COLOR));
                }
            };
        }
    }

    /** `width` values drawn from `range`, for terms of your own. */
    public record Uniform(
            @Setting("1") int width, @Setting("[-1, 1]") List<Double> range) implements CommandTerm {
        public Uniform {
            Range.of("range", range);
            Problems.check(width >= 1 && width <= 10_000, "width", width, "from 1 to 10000");
        }

        @Override
        public Command build(Robot robot, RowArray values) {
            Range bounds = Range.of("range", range);
            return (row, random, strength) -> {
                for (int i = 0; i < width; i++) values.set(row, i, strength * bounds.draw(random));
            };
        }
    }

    private static Point point(RowArray array, int row, int column) {
        return new Point(array.get(row, column), array.get(row, column + 1), array.get(row, column + 2));
    }
}
