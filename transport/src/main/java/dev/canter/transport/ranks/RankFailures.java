package dev.canter.transport.ranks;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Creates each kind of {@link RankFailure} with its message, and encodes a failure for a {@link HeartbeatStore}. */
final class RankFailures {
    /** No encoded failure is longer, since messages are cut after {@link #MAX_CHARACTERS} of up to 3 bytes each. */
    static final int MAX_BYTES = 8192;

    private static final int MAX_CHARACTERS = 2000;
    private static final int MAX_LISTED_RANKS = 8;

    private RankFailures() {}

    static RankFailure absent(List<Integer> ranks, Duration start, String hint) {
        int first = ranks.getFirst();
        String others = ranks.stream()
                .skip(1)
                .limit(MAX_LISTED_RANKS)
                .map(String::valueOf)
                .collect(Collectors.joining(
                        ", ", " Also missing: ", ranks.size() > MAX_LISTED_RANKS + 1 ? " and more." : "."));
        return of(
                first,
                RankFailure.Kind.ABSENT,
                "did not join within the start deadline of " + seconds(start) + "." + (ranks.size() > 1 ? others : "")
                        + hint);
    }

    static RankFailure left(int rank) {
        return of(rank, RankFailure.Kind.GONE, "left the group while others still needed it.");
    }

    static RankFailure exited(int rank, int status) {
        String how = status > 128 ? "was ended by signal " + (status - 128) : "ended with status " + status;
        return of(rank, RankFailure.Kind.GONE, "is gone: its process " + how + ".");
    }

    static RankFailure leaderExited() {
        return of(0, RankFailure.Kind.GONE, "is gone: its process has ended.");
    }

    static RankFailure silent(int rank, Duration silence) {
        return of(
                rank,
                RankFailure.Kind.SILENT,
                "gave no sign of life within the silence deadline of " + seconds(silence)
                        + ": it is frozen, dead or cut off.");
    }

    static RankFailure stuck(int rank, int waiter, Duration call) {
        return of(
                rank,
                RankFailure.Kind.STUCK,
                "is alive, but kept rank " + waiter + " waiting beyond the call deadline of " + seconds(call) + ".");
    }

    static RankFailure stalled(int rank, boolean joining, Duration deadline) {
        String what = joining ? "connect to the others within the start" : "complete a call within the call";
        return of(
                rank,
                RankFailure.Kind.OUT_OF_STEP,
                "could not " + what + " deadline of " + seconds(deadline)
                        + ", though all ranks are alive and ready. Check the network between them.");
    }

    static RankFailure aborted(int rank, String reason) {
        return of(rank, RankFailure.Kind.ABORTED, "failed: " + reason);
    }

    static RankFailure outOfStep(int rank, String call, int other, String otherCall) {
        return of(
                rank,
                RankFailure.Kind.OUT_OF_STEP,
                "is out of step: it " + call + ", while rank " + other + " " + otherCall + ".");
    }

    static RankFailure disconnected(int rank, String error) {
        return of(rank, RankFailure.Kind.OUT_OF_STEP, "cannot reach the others: " + error);
    }

    private static RankFailure of(int rank, RankFailure.Kind kind, String text) {
        String kept = text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) + "…" : text;
        return new RankFailure(rank, kind, "Rank " + rank + " " + kept);
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    static byte[] encode(RankFailure failure) {
        return (failure.rank() + " " + failure.kind() + " " + failure.getMessage()).getBytes(StandardCharsets.UTF_8);
    }

    static RankFailure decode(byte[] bytes) {
        String[] parts = new String(bytes, StandardCharsets.UTF_8).split(" ", 3);
        return new RankFailure(Integer.parseInt(parts[0]), RankFailure.Kind.valueOf(parts[1]), parts[2]);
    }
}
