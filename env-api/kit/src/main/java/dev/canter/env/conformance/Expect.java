package dev.canter.env.conformance;

import dev.canter.env.EnvException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The kit's assertions. Each throws a {@link Violation}. */
final class Expect {
    private Expect() {}

    static void that(boolean holds, String seen, String expected) {
        if (!holds) throw new Violation(seen, expected);
    }

    static void equal(String what, Object seen, Object expected) {
        that(Objects.deepEquals(seen, expected), what + " is " + show(seen), show(expected));
    }

    /** {@code circumstance} says what sets the two runs apart, as in "after a resume". */
    static void same(String circumstance, List<Reading> seen, List<Reading> expected) {
        Optional<Violation> first = difference(circumstance, seen, expected);
        if (first.isPresent()) throw first.get();
    }

    static void different(List<Reading> one, List<Reading> other, String seen, String expected) {
        that(difference("", one, other).isPresent(), seen, expected);
    }

    /** Returns what {@code call} throws, which must be of this type. */
    static <T extends RuntimeException> T refusal(Class<T> type, String what, Runnable call) {
        String expected = "that it is refused with " + type.getSimpleName();
        try {
            call.run();
        } catch (Violation | Skip e) {
            throw e;
        } catch (RuntimeException e) {
            if (type.isInstance(e)) return type.cast(e);
            throw new Violation(what + " ends in " + e, expected);
        }
        throw new Violation(what + " is accepted", expected);
    }

    /** A refusal by the lifecycle, which must name this field. Any other failure is the environment's own. */
    static EnvException refusalOf(String field, String what, Runnable call) {
        EnvException refusal = refusal(EnvException.class, what, call);
        if (!refusal.field().equals(field)) throw refusal;
        return refusal;
    }

    private static Optional<Violation> difference(String circumstance, List<Reading> seen, List<Reading> expected) {
        equal(circumstance + ", the number of readings", seen.size(), expected.size());
        return IntStream.range(0, seen.size())
                .mapToObj(i -> seen.get(i).differenceFrom(expected.get(i), circumstance))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static String show(Object value) {
        String wrapped = Arrays.deepToString(new Object[] {value});
        return wrapped.substring(1, wrapped.length() - 1);
    }
}
