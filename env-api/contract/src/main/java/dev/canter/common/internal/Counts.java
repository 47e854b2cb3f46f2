package dev.canter.common.internal;

import java.util.Locale;

/** Formats counts for messages. */
public final class Counts {
    private Counts() {}

    /** "1 step" or "2 steps", for a noun whose plural adds an s. */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** "2.5 GB" or "40 MB". */
    public static String bytes(double bytes) {
        return bytes >= 1e9
                ? String.format(Locale.ROOT, "%.1f GB", bytes / 1e9)
                : String.format(Locale.ROOT, "%.0f MB", bytes / 1e6);
    }
}
