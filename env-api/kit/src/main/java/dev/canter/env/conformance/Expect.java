package dev.canter.env.conformance;

import dev.canter.env.EnvException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The assertions that checks use. Each throws a {@link ViolationException} if it does not hold. */
final class Expect {
    private Expect() {}

    static void that(boolean holds, String seen, String expected) {
        if (!holds) throw new ViolationException(seen, expected);
    }

    static void equal(String what, Object seen, Object expected) {
        that(Objects.deepEquals(seen, expected), what + " is " + format(seen), format(expected));
    }

    /** Compares two runs bit for bit. {@code circumstance} says what sets them apart, as in "after a resume". */
    static void same(String circumstance, List<RowReading> seen, List<RowReading> expected) {
        Optional<ViolationException> first = difference(circumstance, seen, expected);
        if (first.isPresent()) throw first.get();
    }

    static void sameInRow(int row, String circumstance, List<RowReading> seen, List<RowReading> expected) {
        same(circumstance, RowReading.ofRow(seen, row), RowReading.ofRow(expected, row));
    }

    static void sameExceptRow(int row, String circumstance, List<RowReading> seen, List<RowReading> expected) {
        same(circumstance, RowReading.withoutRow(seen, row), RowReading.withoutRow(expected, row));
    }

    /** The tolerance is relative for values above 1, and absolute for smaller ones. */
    static void close(String what, double[] seen, double[] expected, double tolerance) {
        equal("the length of " + what, seen.length, expected.length);
        for (int i = 0; i < seen.length; i++) {
            if (Math.abs(seen[i] - expected[i]) <= tolerance * Math.max(1, Math.abs(expected[i]))) continue;
            throw new ViolationException(what + "[" + i + "] is " + seen[i], expected[i] + ", within " + tolerance);
        }
    }

    static void different(List<RowReading> one, List<RowReading> other, String seen, String expected) {
        that(difference("", one, other).isPresent(), seen, expected);
    }

    /** Returns what {@code call} throws, which must be of this type. */
    static <T extends RuntimeException> T refusal(Class<T> type, String what, Runnable call) {
        String expected = "that it is refused with " + type.getSimpleName();
        try {
            call.run();
        } catch (ViolationException | SkipException e) {
            throw e;
        } catch (RuntimeException e) {
            if (type.isInstance(e)) return type.cast(e);
            throw new ViolationException(what + " ends in " + e, expected);
        }
        throw new ViolationException(what + " is accepted", expected);
    }

    static void illegalArgument(String what, Runnable call) {
        refusal(IllegalArgumentException.class, what, call);
    }

    static void illegalState(String what, Runnable call) {
        refusal(IllegalStateException.class, what, call);
    }

    static void unsupported(String what, Runnable call) {
        refusal(UnsupportedOperationException.class, what, call);
    }

    /**
     * Expects an {@link EnvException} about this field. One about another field is a separate fault, and is rethrown.
     */
    static EnvException refusalOf(String field, String what, Runnable call) {
        EnvException refusal = refusal(EnvException.class, what, call);
        if (!refusal.field().equals(field)) throw refusal;
        return refusal;
    }

    private static Optional<ViolationException> difference(
            String circumstance, List<RowReading> seen, List<RowReading> expected) {
        equal(circumstance + ", the number of readings", seen.size(), expected.size());
        return IntStream.range(0, seen.size())
                .mapToObj(i -> seen.get(i).differenceFrom(expected.get(i), circumstance))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static String format(Object value) {
        String wrapped = Arrays.deepToString(new Object[] {value});
        return wrapped.substring(1, wrapped.length() - 1);
    }
}
