package dev.canter.env.space;

import dev.canter.common.validation.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The actions that an environment accepts: continuous values, discrete decisions, or both.
 *
 * @param bounds one entry for each continuous value
 * @param choices for each discrete decision, how many options it has
 */
public record ActionSpace(List<Bounds> bounds, List<Integer> choices) {
    /** The range of one continuous value; either end may be infinite. */
    public record Bounds(float low, float high) {
        public Bounds {
            Problems.check(low < high, "the bounds of an action", List.of(low, high), "a lower and a higher number");
        }

        public float clamp(float value) {
            return Math.min(high, Math.max(low, value));
        }

        @Override
        public String toString() {
            return low + ".." + high;
        }
    }

    public ActionSpace {
        bounds = List.copyOf(bounds);
        choices = List.copyOf(choices);
        long options = choices.stream().mapToLong(count -> count).sum();
        new Problems()
                .atLeast("the number of values in an action", (long) bounds.size() + choices.size(), 1)
                .require(
                        choices.stream().allMatch(count -> count > 0) && options <= Observations.MAX_VALUES,
                        "the options of the discrete actions",
                        choices,
                        "at least 1 each, and at most " + Observations.MAX_VALUES + " in all")
                .throwIfAny();
    }

    /** One decision for each argument, among that many options. */
    public static ActionSpace discrete(int... choices) {
        return new ActionSpace(List.of(), Arrays.stream(choices).boxed().toList());
    }

    /** {@code width} values that share their bounds. */
    public static ActionSpace continuous(int width, float low, float high) {
        new Problems().atLeast("the width of a continuous action", width, 1).throwIfAny();
        return new ActionSpace(Collections.nCopies(width, new Bounds(low, high)), List.of());
    }

    /** The parts of this space followed by those of {@code other}. */
    public ActionSpace and(ActionSpace other) {
        return new ActionSpace(
                Stream.concat(bounds.stream(), other.bounds.stream()).toList(),
                Stream.concat(choices.stream(), other.choices.stream()).toList());
    }

    public int continuousWidth() {
        return bounds.size();
    }

    public int discreteWidth() {
        return choices.size();
    }

    /** The options of all discrete decisions together, which is the width of an action mask. */
    public int options() {
        return choices.stream().mapToInt(options -> options).sum();
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        if (!choices.isEmpty()) parts.add("discrete" + choices);
        if (!bounds.isEmpty()) {
            parts.add("continuous[" + bounds.size() + "] in "
                    + bounds.stream().distinct().toList());
        }
        return String.join(" and ", parts);
    }
}
