package dev.canter.env.conformance;

/** A statement does not hold. The message is what was seen. */
final class Violation extends RuntimeException {
    private final String seen;
    private final String expected;

    Violation(String seen, String expected) {
        super(seen);
        this.seen = seen;
        this.expected = expected;
    }

    Finding against(Rule rule) {
        return rule.failed(seen, expected);
    }
}
