package dev.canter.transport.ranks;

import dev.canter.transport.ranks.HeartbeatStore.Heartbeat;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides from the other ranks' heartbeats and the {@link Deadlines} whether a rank is lost. The
 * {@link HeartbeatThread} calls it periodically. All times are this process's own running time, so clocks need not
 * agree between machines.
 */
final class HeartbeatMonitor {
    private final int rank;
    private final int size;
    private final HeartbeatStore store;
    private final CallProgress progress;
    private final @Nullable Heartbeat[] latest;
    private final Duration[] latestSeenAt;
    private long advances;
    private Duration advancedAt = Duration.ZERO;

    HeartbeatMonitor(int rank, int size, HeartbeatStore store, CallProgress progress) {
        this.rank = rank;
        this.size = size;
        this.store = store;
        this.progress = progress;
        latest = new Heartbeat[size];
        latestSeenAt = new Duration[size];
        Arrays.fill(latestSeenAt, Duration.ZERO);
    }

    /** Returns null if all is well. {@code now} is the time for which this rank has been running. */
    @Nullable
    RankFailure findFailure(Duration now, Deadlines deadlines) {
        int quietest = -1;
        for (int distance = 1; distance <= Math.min(store.ranksWatched(), size - 1); distance++) {
            int other = (rank + distance) % size;
            Heartbeat heartbeat = refresh(other, now);
            if (heartbeat == null) {
                if (now.compareTo(deadlines.start()) > 0) return absent(other, deadlines);
            } else if (heartbeat.hasLeft()) {
                if (progress.needsRankThatLeftAt(heartbeat.calls())) return RankFailures.left(other);
            } else if (quietest < 0 || latestSeenAt[other].compareTo(latestSeenAt[quietest]) < 0) {
                quietest = other;
            }
        }
        if (quietest >= 0 && now.minus(latestSeenAt[quietest]).compareTo(deadlines.silence()) > 0) {
            return RankFailures.silent(quietest, deadlines.silence());
        }
        return checkOwnCall(now, deadlines);
    }

    /** Returns the latest heartbeat that was ever seen from {@code other}. */
    private @Nullable Heartbeat refresh(int other, Duration now) {
        Heartbeat heartbeat = store.heartbeatOf(other);
        if (heartbeat != null && !heartbeat.equals(latest[other])) {
            latest[other] = heartbeat;
            latestSeenAt[other] = now;
        }
        return latest[other];
    }

    private RankFailure absent(int other, Deadlines deadlines) {
        List<Integer> absent = IntStream.range(0, size)
                .filter(r -> r == other || (latest[r] == null && store.heartbeatOf(r) == null))
                .boxed()
                .toList();
        return RankFailures.absent(absent, deadlines.start(), store.absenceHint());
    }

    /** If this rank's call is overdue, blames a rank that has not reached that call, or else the network. */
    private @Nullable RankFailure checkOwnCall(Duration now, Deadlines deadlines) {
        boolean joining = progress.isJoining();
        long calls = progress.calls();
        if (!progress.inCall() || progress.advances() != advances) {
            advances = progress.advances();
            advancedAt = now;
        }
        Duration deadline = joining ? deadlines.start() : deadlines.call();
        Duration overdue = now.minus(advancedAt).minus(deadline);
        if (!overdue.isPositive()) return null;
        for (int other = 0; other < size && !joining; other++) {
            Heartbeat heartbeat = other == rank ? null : store.heartbeatOf(other);
            if (heartbeat != null && heartbeat.calls() < calls) return RankFailures.stuck(other, rank, deadline);
        }
        // A rank that froze inside the call is a likelier cause than the network, so allow the time to detect that.
        return overdue.compareTo(deadlines.silence()) > 0 ? RankFailures.stalled(rank, joining, deadline) : null;
    }
}
