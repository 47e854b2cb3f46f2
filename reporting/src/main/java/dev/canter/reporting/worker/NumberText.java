package dev.canter.reporting.worker;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Formats numbers briefly for the console and the log, the same way in every locale. */
final class NumberText {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final MathContext FOUR_DIGITS = new MathContext(4);
    private static final List<String> UNITS = List.of("", "k", "M", "G", "T", "P", "E");

    private NumberText() {}

    /** Three digits and a unit, such as {@code 1.25M}. */
    static String count(double value) {
        if (!Double.isFinite(value)) return String.valueOf(value);
        int unit = 0;
        double scaled = value;
        for (; scaled >= 999.5 && unit < UNITS.size() - 1; unit++) scaled /= 1000;
        return new BigDecimal(scaled).round(THREE_DIGITS).toPlainString() + UNITS.get(unit);
    }

    /** Four significant digits. */
    static String number(double value) {
        if (!Double.isFinite(value)) return String.valueOf(value);
        double size = Math.abs(value);
        if (size != 0 && (size < 1e-3 || size >= 1e7)) return String.format(Locale.ROOT, "%.2e", value);
        return new BigDecimal(value).round(FOUR_DIGITS).toPlainString();
    }

    /** The two largest units, such as {@code 3m 05s}. */
    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 60) return whole + "s";
        if (whole < 3600) return twoUnits(whole / 60, "m", whole % 60, "s");
        if (whole < 86_400) return twoUnits(whole / 3600, "h", whole / 60 % 60, "m");
        return twoUnits(whole / 86_400, "d", whole / 3600 % 24, "h");
    }

    private static String twoUnits(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small < 10 ? " 0" : " ") + small + smallUnit;
    }
}
