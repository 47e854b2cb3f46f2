package dev.canter.env.conformance;

/** Ends a check whose statement does not hold. The report shows what was seen and what was expected. */
final class ViolationException extends RuntimeException {
    final String seen;
    final String expected;

    ViolationException(String seen, String expected) {
        super(seen);
        this.seen = seen;
        this.expected = expected;
    }
}
