package dev.canter.common.internal;

import java.util.List;

/** Rethrows failures of other threads, and closes resources without hiding the first failure. */
public final class Failures {
    private Failures() {}

    /** The unchecked exception to throw for another thread's failure. An {@link Error} is thrown at once. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) throw error;
        return failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }

    /** The failure's message, or its class if it has none. */
    public static String describe(Throwable failure) {
        return failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }

    /** Closes {@code resource} without letting a second failure hide {@code first}. */
    public static void closeAfter(Throwable first, AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception | Error e) {
            if (!e.equals(first)) first.addSuppressed(Redactor.redact(e));
        }
    }

    /** Closes all resources in reverse order, and throws the first failure with later ones suppressed in it. */
    public static void closeAll(List<? extends AutoCloseable> resources) {
        for (int i = resources.size() - 1; i >= 0; i--) {
            try {
                resources.get(i).close();
            } catch (Exception | Error e) {
                for (int rest = i - 1; rest >= 0; rest--) closeAfter(e, resources.get(rest));
                throw unchecked(e);
            }
        }
    }
}
