package dev.canter.transport.ranks;

import java.util.Arrays;

/** The kinds of call. One {@code long}, its signature, holds a call's number, kind and size. */
enum CollectiveKind {
    JOIN("joins"),
    SUM_FLOATS("sums %d floats"),
    SUM_DOUBLES("sums %d doubles"),
    BROADCAST("broadcasts"),
    GATHER("gathers"),
    LEAVE("leaves");

    private static final int KIND_SHIFT = 31;
    private static final int NUMBER_SHIFT = 34;
    private static final CollectiveKind[] KINDS = values();

    private final String words;

    CollectiveKind(String words) {
        this.words = words;
    }

    /** Never negative: the number wraps. */
    @SuppressWarnings("EnumOrdinal") // all ranks run the same program
    long signature(long number, int size) {
        return ((number << NUMBER_SHIFT) | ((long) ordinal() << KIND_SHIFT) | size) & Long.MAX_VALUE;
    }

    private static CollectiveKind kindOf(long signature) {
        return KINDS[(int) ((signature % (1L << NUMBER_SHIFT)) >> KIND_SHIFT)];
    }

    private static String describe(long signature) {
        return kindOf(signature).words.formatted(signature & Integer.MAX_VALUE) + " in call "
                + (signature >> NUMBER_SHIFT);
    }

    /** Blames a rank that is leaving, or else the first that differs from the most. */
    static RankFailure disagreement(long[] signatures) {
        int usual = 0;
        for (int rank = 0; rank < signatures.length; rank++) {
            if (kindOf(signatures[rank]) == LEAVE) return RankFailures.left(rank);
            if (votes(signatures, rank) > votes(signatures, usual)) usual = rank;
        }
        int odd = 0;
        while (signatures[odd] == signatures[usual]) odd++;
        return RankFailures.outOfStep(odd, describe(signatures[odd]), usual, describe(signatures[usual]));
    }

    private static long votes(long[] signatures, int rank) {
        return Arrays.stream(signatures).filter(s -> s == signatures[rank]).count();
    }
}
