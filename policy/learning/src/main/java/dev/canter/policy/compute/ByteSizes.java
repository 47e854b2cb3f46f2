package dev.canter.policy.compute;

import java.util.Locale;

/** Formats amounts of memory for messages. */
public final class ByteSizes {
    private ByteSizes() {}

    /** "2.5 GB" or "40 MB". */
    public static String format(double bytes) {
        return bytes >= 1e9
                ? String.format(Locale.ROOT, "%.1f GB", bytes / 1e9)
                : String.format(Locale.ROOT, "%.0f MB", bytes / 1e6);
    }
}
