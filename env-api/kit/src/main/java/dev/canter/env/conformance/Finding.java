package dev.canter.env.conformance;

import dev.canter.common.internal.Redactor;

/**
 * The outcome of checking one statement.
 *
 * @param detail what was exercised, what was seen in a failure, or why the statement does not apply
 * @param expected empty unless it failed
 * @param fix empty unless it failed
 */
public record Finding(Statement statement, Verdict verdict, String detail, String expected, String fix) {
    private static final String UNDER_TITLE = "%n      %-9s %s";

    /** What was seen may be a simulator's exception, which may quote a secret. */
    public Finding {
        detail = Redactor.redact(detail);
    }

    public int number() {
        return statement.number();
    }

    /** A line of a table, and three more for a failure. */
    @Override
    public String toString() {
        String line = "%4s  %-24s %-15s ";
        if (verdict != Verdict.FAILED) return (line + "%s").formatted(number(), statement.title(), verdict, detail);
        return (line + "%s" + UNDER_TITLE.repeat(3))
                .formatted(
                        number(),
                        statement.title(),
                        "FAILED",
                        statement.text(),
                        "seen:",
                        detail,
                        "expected:",
                        expected,
                        "fix:",
                        fix);
    }
}
