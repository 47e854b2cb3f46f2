package dev.canter.backends.robot.terms;

import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import java.util.List;
import java.util.random.RandomGenerator;

/** A range to draw from uniformly, as given by a setting such as {@code [-1, 1]}. One number is both of its ends. */
public record Range(double low, double high) {
    /** The default of a range of offsets. */
    static final String NONE = "[0, 0]";

    /** The default of a range of factors. */
    static final String SAME = "[1, 1]";

    /** The settings {@code x}, {@code y} and {@code z} of a term. */
    record Xyz(
            @Setting(NONE) List<Double> x,
            @Setting(NONE) List<Double> y,
            @Setting(NONE) List<Double> z) {
        Xyz {
            of("x", x);
            of("y", y);
            of("z", z);
        }

        Range[] ranges() {
            return new Range[] {of("x", x), of("y", y), of("z", z)};
        }
    }

    /** The settings {@code x}, {@code y}, {@code z}, {@code roll}, {@code pitch} and {@code yaw} of a term. */
    record SixAxes(
            @Setting(Setting.INLINE) Xyz linear,
            @Setting(NONE) List<Double> roll,
            @Setting(NONE) List<Double> pitch,
            @Setting(NONE) List<Double> yaw) {
        SixAxes {
            of("roll", roll);
            of("pitch", pitch);
            of("yaw", yaw);
        }

        Range[] ranges() {
            Range[] xyz = linear.ranges();
            return new Range[] {xyz[0], xyz[1], xyz[2], of("roll", roll), of("pitch", pitch), of("yaw", yaw)};
        }
    }

    /** Converts the setting {@code key}. Anything but one finite number, or two in rising order, is bad input. */
    public static Range of(String key, List<Double> ends) {
        return atLeast(-Double.MAX_VALUE, key, ends);
    }

    public static Range atLeast(double min, String key, List<Double> ends) {
        boolean valid = (ends.size() == 1 || ends.size() == 2)
                && ends.getFirst() >= min
                && ends.getFirst() <= ends.getLast()
                && Double.isFinite(ends.getLast() - ends.getFirst());
        String floor = min == -Double.MAX_VALUE ? "" : ", from " + min + " on";
        Problems.check(valid, key, ends, "a range of finite numbers as [low, high]" + floor);
        return new Range(ends.getFirst(), ends.getLast());
    }

    public double draw(RandomGenerator random) {
        return low + (high - low) * random.nextDouble();
    }

    boolean isAlways(double value) {
        return low == value && high == value;
    }

    /** Draws a factor. A curriculum's {@code strength} scales its distance from 1. */
    double drawFactor(RandomGenerator random, double strength) {
        return Math.max(0, 1 + strength * (draw(random) - 1));
    }
}
