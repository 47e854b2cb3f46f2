package dev.canter.transport.ranks;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the other ranks' pulses against the deadlines. Its times count only while this process runs, and are never
 * compared with another's.
 */
final class HeartbeatMonitor {
    private final int rank;
    private final int size;
    private final HeartbeatStore board;
    private final CallProgress progress;
    private final HeartbeatStore.@Nullable Pulse[] lastPulses;
    private final Duration[] lastHeard;
    private long lastSteps;
    private Duration lastAdvanced = Duration.ZERO;

    HeartbeatMonitor(int rank, int size, HeartbeatStore board, CallProgress progress) {
        this.rank = rank;
        this.size = size;
        this.board = board;
        this.progress = progress;
        lastPulses = new HeartbeatStore.Pulse[size];
        lastHeard = new Duration[size];
        Arrays.fill(lastHeard, Duration.ZERO);
    }

    @Nullable
    RankFailure look(Duration now, Deadlines deadlines) {
        int quietest = -1;
        for (int distance = 1; distance <= Math.min(board.reach(), size - 1); distance++) {
            int other = (rank + distance) % size;
            HeartbeatStore.Pulse pulse = listenTo(other, now);
            if (pulse == null) {
                if (now.compareTo(deadlines.start()) > 0) return absence(other, deadlines);
            } else if (pulse.left()) {
                if (progress.needs(pulse.calls())) return RankFailures.left(other);
            } else if (quietest < 0 || lastHeard[other].compareTo(lastHeard[quietest]) < 0) {
                quietest = other;
            }
        }
        if (quietest >= 0 && now.minus(lastHeard[quietest]).compareTo(deadlines.silence()) > 0) {
            return RankFailures.silent(quietest, deadlines.silence());
        }
        return lookAtOwnCall(now, deadlines);
    }

    private HeartbeatStore.@Nullable Pulse listenTo(int other, Duration now) {
        HeartbeatStore.Pulse pulse = board.pulseOf(other);
        if (pulse != null && !pulse.equals(lastPulses[other])) {
            lastPulses[other] = pulse;
            lastHeard[other] = now;
        }
        return lastPulses[other];
    }

    private RankFailure absence(int other, Deadlines deadlines) {
        List<Integer> absent = IntStream.range(0, size)
                .filter(r -> r == other || (lastPulses[r] == null && board.pulseOf(r) == null))
                .boxed()
                .toList();
        return RankFailures.absent(absent, deadlines.start(), board.absenceHint());
    }

    private @Nullable RankFailure lookAtOwnCall(Duration now, Deadlines deadlines) {
        boolean joining = progress.isJoining();
        long calls = progress.calls();
        if (!progress.inCall() || progress.steps() != lastSteps) {
            lastSteps = progress.steps();
            lastAdvanced = now;
        }
        Duration deadline = joining ? deadlines.start() : deadlines.call();
        Duration overdue = now.minus(lastAdvanced).minus(deadline);
        if (!overdue.isPositive()) return null;
        for (int other = 0; other < size && !joining; other++) {
            HeartbeatStore.Pulse pulse = other == rank ? null : board.pulseOf(other);
            if (pulse != null && pulse.calls() < calls) return RankFailures.stuck(other, rank, deadline);
        }
        // A rank that froze inside the call is the likelier cause, and takes this long to show.
        return overdue.compareTo(deadlines.silence()) > 0 ? RankFailures.stalled(rank, joining, deadline) : null;
    }
}
