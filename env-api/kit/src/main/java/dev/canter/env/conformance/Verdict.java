package dev.canter.env.conformance;

import java.util.Locale;

/** The result of checking one {@link Statement}. */
public enum Verdict {
    PASSED,
    FAILED,
    /** The statement was not exercised. {@link Finding#detail} says why. */
    NOT_APPLICABLE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
