package dev.canter.env.space;

import dev.canter.common.validation.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One named part of an observation, stored row-major. Images are height, width, channels.
 *
 * @param categories for int32 values that are ids, how many there are; 0 where values are quantities
 */
public record Group(String name, ElementType type, List<Integer> shape, int categories) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]*");

    public Group {
        shape = List.copyOf(shape);
        double width = shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
        String key = "observation group " + name;
        new Problems()
                .require(
                        NAME.matcher(name).matches(),
                        "the name of an observation group",
                        name,
                        "letters, digits, _ and -, and start with a letter or _")
                .require(
                        !shape.isEmpty()
                                && shape.stream().allMatch(size -> size > 0)
                                && width <= Observations.MAX_VALUES,
                        "the shape of " + key,
                        shape,
                        "one or more positive sizes, with at most " + Observations.MAX_VALUES + " values in all")
                .require(
                        categories == 0 || (categories > 0 && type == ElementType.INT32),
                        "the categories of " + key,
                        categories,
                        "0, or positive for an int32 group")
                .throwIfAny();
    }

    public static Group floats(String name, int... shape) {
        return new Group(name, ElementType.FLOAT32, boxed(shape), 0);
    }

    /** Values from 0 to 255, such as a colour image. */
    public static Group bytes(String name, int... shape) {
        return new Group(name, ElementType.UINT8, boxed(shape), 0);
    }

    /** Whole quantities, such as counts. */
    public static Group ints(String name, int... shape) {
        return new Group(name, ElementType.INT32, boxed(shape), 0);
    }

    /** {@code count} ids, each from 0 to {@code categories - 1}. */
    public static Group ids(String name, int count, int categories) {
        new Problems()
                .atLeast("the categories of observation group " + name, categories, 1)
                .throwIfAny();
        return new Group(name, ElementType.INT32, List.of(count), categories);
    }

    /** The number of values in one row. */
    public int width() {
        int width = 1;
        for (int i = 0; i < shape.size(); i++) width *= shape.get(i);
        return width;
    }

    @Override
    public String toString() {
        return name + ": " + type + shape + (categories > 0 ? " of " + categories + " categories" : "");
    }

    private static List<Integer> boxed(int[] shape) {
        return Arrays.stream(shape).boxed().toList();
    }
}
