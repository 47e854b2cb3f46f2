package dev.canter.common.validation;

import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Collects what is wrong with an input, so that one {@link BadInputException} reports all of it. */
public final class Problems {
    private final List<String> found = new ArrayList<>();

    /** Throws at once what {@link #require} would add. */
    public static void check(boolean holds, String key, Object value, String expectation) {
        new Problems().require(holds, key, value, expectation).throwIfAny();
    }

    public Problems add(String problem) {
        found.add(problem);
        return this;
    }

    /** Adds the problems of a check that throws {@link BadInputException}. */
    public Problems collect(Runnable check) {
        try {
            check.run();
        } catch (BadInputException e) {
            found.addAll(e.problems());
        }
        return this;
    }

    /** Unless {@code holds}, adds "key = value, but it must be expectation". */
    public Problems require(boolean holds, String key, Object value, String expectation) {
        return holds ? this : add(key + " = " + value + ", but it must be " + expectation);
    }

    public Problems atLeast(String key, long value, long minimum) {
        return require(value >= minimum, key, value, "at least " + minimum);
    }

    /** For a count that -1 leaves unset or automatic; {@code meaning} says what -1 does. */
    public Problems positiveOrUnset(String key, long value, String meaning) {
        return require(value >= 1 || value == -1, key, value, "at least 1, or -1 " + meaning);
    }

    public Problems positive(String key, double value) {
        return require(value > 0 && Double.isFinite(value), key, value, "a finite number above 0");
    }

    public Problems notNegative(String key, double value) {
        return require(value >= 0 && Double.isFinite(value), key, value, "a finite number, 0 or more");
    }

    public Problems fraction(String key, double value) {
        return require(value >= 0 && value <= 1, key, value, "from 0 to 1");
    }

    public boolean isEmpty() {
        return found.isEmpty();
    }

    public void throwIfAny() {
        if (!found.isEmpty()) throw new BadInputException(found);
    }
}
