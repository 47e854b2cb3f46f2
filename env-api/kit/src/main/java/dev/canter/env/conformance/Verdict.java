package dev.canter.env.conformance;

import java.util.Locale;

/** What became of a statement. */
public enum Verdict {
    PASSED,
    FAILED,
    /** It was not exercised, for a reason that the finding gives. */
    NOT_APPLICABLE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
