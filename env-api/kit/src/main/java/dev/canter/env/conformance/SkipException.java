package dev.canter.env.conformance;

/** Ends a check whose statement cannot be exercised. The message is the reason, which the report shows. */
final class SkipException extends RuntimeException {
    SkipException(String reason) {
        super(reason);
    }
}
