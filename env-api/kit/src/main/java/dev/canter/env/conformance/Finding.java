package dev.canter.env.conformance;

import dev.canter.common.internal.Redactor;

/**
 * The outcome of checking one statement.
 *
 * @param detail what was exercised, what was seen in a failure, or why the statement does not apply
 * @param expected what should have been seen; empty unless the statement failed
 * @param fix the usual way to correct the failure; empty unless the statement failed
 */
public record Finding(Statement statement, Verdict verdict, String detail, String expected, String fix) {

    /** Removes secrets from the detail, which may quote an exception of the simulator. */
    public Finding {
        detail = Redactor.redact(detail);
    }

    public int number() {
        return statement.number();
    }

    /** One line of the report's table, and three more for a failure. */
    @Override
    public String toString() {
        String line = "%4s  %-24s %-15s %s";
        if (verdict != Verdict.FAILED) return line.formatted(number(), statement.title(), verdict, detail);
        return line.formatted(number(), statement.title(), "FAILED", statement.text())
                + "%n      seen:     %s%n      expected: %s%n      fix:      %s".formatted(detail, expected, fix);
    }
}
