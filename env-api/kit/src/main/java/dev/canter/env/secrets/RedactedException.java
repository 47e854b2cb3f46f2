package dev.canter.env.secrets;

import dev.canter.common.internal.Redactor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A copy of a throwable that quoted a secret. It prints as the original does, with the secret taken out. */
final class RedactedException extends RuntimeException {
    private final String description;

    private RedactedException(Throwable original) {
        super(redacted(original.getMessage()));
        description = Redactor.redact(original.toString());
        setStackTrace(original.getStackTrace());
    }

    static RedactedException copyOf(Throwable thrown) {
        return copyOf(thrown, new IdentityHashMap<>());
    }

    /** Causes can form a cycle, so each is copied only once. */
    private static RedactedException copyOf(Throwable original, Map<Throwable, RedactedException> copies) {
        RedactedException known = copies.get(original);
        if (known != null) return known;
        var copy = new RedactedException(original);
        copies.put(original, copy);
        Throwable cause = original.getCause();
        if (cause != null) copy.initCause(copyOf(cause, copies));
        for (Throwable suppressed : original.getSuppressed()) copy.addSuppressed(copyOf(suppressed, copies));
        return copy;
    }

    /** The throwable, with all the causes and suppressed throwables that its stack trace shows. */
    static List<Throwable> chainOf(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Throwable> chain = new ArrayList<>(List.of(thrown));
        for (int i = 0; i < chain.size(); i++) {
            Throwable link = chain.get(i);
            if (!seen.add(link)) continue;
            if (link.getCause() != null) chain.add(link.getCause());
            chain.addAll(List.of(link.getSuppressed()));
        }
        return chain;
    }

    private static @Nullable String redacted(@Nullable String message) {
        return message == null ? null : Redactor.redact(message);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // a trace should name the original class, not this one
    public String toString() {
        return description;
    }
}
