package dev.canter.transport.ranks;

import java.util.Arrays;

/**
 * The kinds of collective call. A call's <em>signature</em> packs its number, its kind and its element count into one
 * {@code long}. Ranks compare signatures in every call, so that ranks that make different calls fail at once.
 */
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

    private final String description;

    CollectiveKind(String description) {
        this.description = description;
    }

    /** The signature of a call of this kind. It is never negative, as the highest bits of the number are dropped. */
    @SuppressWarnings("EnumOrdinal") // all ranks run the same program
    long signature(long number, int count) {
        return ((number << NUMBER_SHIFT) | ((long) ordinal() << KIND_SHIFT) | count) & Long.MAX_VALUE;
    }

    /**
     * The failure for signatures, one for each rank, that are not all equal. It names a rank that is leaving, or else
     * the first rank that differs from the majority.
     */
    static RankFailure mismatch(long[] signatures) {
        int majority = 0;
        for (int rank = 0; rank < signatures.length; rank++) {
            if (kindOf(signatures[rank]) == LEAVE) return RankFailures.left(rank);
            if (countEqual(signatures, rank) > countEqual(signatures, majority)) majority = rank;
        }
        int outlier = 0;
        while (signatures[outlier] == signatures[majority]) outlier++;
        return RankFailures.outOfStep(outlier, describe(signatures[outlier]), majority, describe(signatures[majority]));
    }

    private static long countEqual(long[] signatures, int rank) {
        return Arrays.stream(signatures).filter(s -> s == signatures[rank]).count();
    }

    private static CollectiveKind kindOf(long signature) {
        return KINDS[(int) ((signature % (1L << NUMBER_SHIFT)) >> KIND_SHIFT)];
    }

    private static String describe(long signature) {
        return kindOf(signature).description.formatted(signature & Integer.MAX_VALUE) + " in call "
                + (signature >> NUMBER_SHIFT);
    }
}
