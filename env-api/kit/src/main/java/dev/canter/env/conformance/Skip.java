package dev.canter.env.conformance;

/** A statement cannot be exercised. */
final class Skip extends RuntimeException {
    private final String reason;

    Skip(String reason) {
        super(reason);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
