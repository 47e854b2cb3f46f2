package dev.canter.common.internal;

/** Formats counts for messages. */
public final class Counts {
    private Counts() {}

    /** "1 step" or "2 steps", for a noun whose plural adds an s. */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
