package dev.canter.env.settings;

import dev.canter.env.settings.ValueType.Mismatch;
import java.math.BigDecimal;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the numbers in settings, such as {@code 1e6} or {@code 1_000}, in the same way in every locale. It refuses a
 * number that its type cannot hold.
 */
final class NumberParser {
    private static final int MAX_LENGTH = 1000;
    private static final String DIGITS = "[0-9]++(?:_[0-9]++)*+";
    private static final Pattern DECIMAL = Pattern.compile(
            "([+-]?(?:" + DIGITS + "(?:\\.(?:" + DIGITS + ")?)?|\\." + DIGITS + "))(?:[eE][+-]?[0-9]++)?");
    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?\\.?inf(?:inity)?");

    private NumberParser() {}

    static int parseInt(String text) {
        return (int) parseWhole(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    static long parseLong(String text) {
        return parseWhole(text, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    static float parseFloat(String text) {
        return (float) parseReal(text, Float::parseFloat, "from 1e-45 to 3e38");
    }

    static double parseDouble(String text) {
        return parseReal(text, Double::parseDouble, "from 5e-324 to 1e308");
    }

    private static long parseWhole(String text, long min, long max) {
        var decimal = Decimal.of(text, "a whole number, such as 128 or 1e6");
        if (decimal.isZero) return 0;
        // The size is checked as a double first, as BigDecimal could take very long on a huge exponent.
        double size = Math.abs(Double.parseDouble(decimal.text));
        if (size < 1) throw new Mismatch("a whole number");
        if (size <= 1e19) {
            var exact = new BigDecimal(decimal.text);
            if (exact.stripTrailingZeros().scale() > 0) throw new Mismatch("a whole number");
            if (exact.compareTo(BigDecimal.valueOf(min)) >= 0 && exact.compareTo(BigDecimal.valueOf(max)) <= 0) {
                return exact.longValueExact();
            }
        }
        throw new Mismatch(decimal.text.startsWith("-") ? "at least " + min : "at most " + max);
    }

    private static double parseReal(String text, ToDoubleFunction<String> parser, String sizes) {
        if (INFINITY.matcher(text.strip()).matches()) {
            return text.contains("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        var decimal = Decimal.of(text, "a number, such as 0.5 or 3e-4");
        double value = parser.applyAsDouble(decimal.text);
        if (Double.isInfinite(value) || (value == 0 && !decimal.isZero)) throw new Mismatch("0, or of a size " + sizes);
        return value;
    }

    private record Decimal(String text, boolean isZero) {
        static Decimal of(String typed, String expectation) {
            if (typed.length() > MAX_LENGTH) throw new Mismatch(expectation + ", of at most " + MAX_LENGTH + " digits");
            Matcher match = DECIMAL.matcher(typed.strip());
            if (!match.matches()) throw new Mismatch(expectation + (typed.contains(",") ? ", with no comma" : ""));
            boolean isZero = match.group(1).chars().noneMatch(digit -> digit >= '1' && digit <= '9');
            return new Decimal(match.group().replace("_", ""), isZero);
        }
    }
}
