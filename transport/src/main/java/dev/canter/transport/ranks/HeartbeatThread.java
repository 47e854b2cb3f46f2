package dev.canter.transport.ranks;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A thread that gives this rank's signs of life and looks for the others', and the failure that it has learned of. */
final class HeartbeatThread {
    private static final int BEATS_PER_SILENCE = 10;
    private static final long SHORTEST_PERIOD_NANOS = 5_000_000;

    /** A longer gap between two looks means that this process was suspended, and so perhaps were the others. */
    private static final int LONGEST_GAP_PERIODS = 3;

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    private final int rank;
    private final HeartbeatStore board;
    private final CallProgress progress = new CallProgress();
    private final HeartbeatMonitor lookout;
    private final CompletableFuture<RankFailure> lost = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread =
            Thread.ofPlatform().name("canter-rank-watch").daemon().unstarted(this::run);
    private volatile @Nullable RankFailure failure;
    private volatile Deadlines deadlines;
    private volatile boolean stopping;
    private boolean stopped;

    private HeartbeatThread(int rank, int size, HeartbeatStore board, Deadlines deadlines) {
        this.rank = rank;
        this.board = board;
        this.deadlines = deadlines;
        lookout = new HeartbeatMonitor(rank, size, board, progress);
    }

    static HeartbeatThread start(int rank, int size, HeartbeatStore board, Deadlines deadlines) {
        var watch = new HeartbeatThread(rank, size, board, deadlines);
        watch.thread.start();
        return watch;
    }

    private void run() {
        try {
            long beat = 0;
            long awake = 0;
            for (long before = System.nanoTime(); !stopping; ) {
                board.post(new HeartbeatStore.Pulse(++beat, progress.calls(), false));
                if (failure == null) look(Duration.ofNanos(awake));
                long period = period().toNanos();
                LockSupport.parkNanos(period);
                long now = System.nanoTime();
                awake += Math.min(now - before, LONGEST_GAP_PERIODS * period);
                before = now;
            }
            board.post(new HeartbeatStore.Pulse(++beat, progress.calls(), true));
        } finally {
            ended.complete(true);
        }
    }

    private void look(Duration now) {
        RankFailure found = board.verdict();
        if (found == null) found = lookout.look(now, deadlines);
        if (found != null) report(found);
    }

    Duration period() {
        Duration wanted = deadlines.silence().dividedBy(BEATS_PER_SILENCE);
        if (wanted.compareTo(board.period()) > 0) return board.period();
        return Duration.ofNanos(Math.max(wanted.toNanos(), SHORTEST_PERIOD_NANOS));
    }

    CallProgress progress() {
        return progress;
    }

    Deadlines deadlines() {
        return deadlines;
    }

    void setDeadlines(Deadlines deadlines) {
        this.deadlines = deadlines;
        LockSupport.unpark(thread);
    }

    @Nullable
    RankFailure failure() {
        return failure;
    }

    /** Throws if a rank is lost. */
    void check() {
        RankFailure known = failure;
        if (known != null) throw new RankFailure(known.rank(), known.kind(), String.valueOf(known.getMessage()));
    }

    /** Tells all ranks of a loss, unless an earlier one is known: then that is this rank's failure too. */
    synchronized void report(RankFailure loss) {
        if (failure != null || stopped) return;
        RankFailure verdict = board.propose(loss);
        failure = verdict;
        lost.complete(verdict);
    }

    /** Reports a rank whose process has ended, unless it had left the group. */
    synchronized void reportEnd(RankFailure loss) {
        if (stopped) return;
        HeartbeatStore.Pulse last = board.pulseOf(loss.rank());
        if (last == null || !last.left()) report(loss);
    }

    /** An engine mostly fails because a rank has died, so there is first time to find out which. */
    RankFailure explain(String error) {
        TimedWait.await(lost, deadlines.silence().multipliedBy(2));
        RankFailure own = RankFailures.broken(rank, error);
        report(own);
        return Objects.requireNonNullElse(failure, own);
    }

    void onFailure(Consumer<RankFailure> listener) {
        var _ = lost.thenAcceptAsync(
                listener, Thread.ofPlatform().name("canter-rank-lost").daemon()::start);
    }

    /** Shows the others that this rank has left. The board is not touched afterwards. */
    void stop() {
        stopping = true;
        LockSupport.unpark(thread);
        TimedWait.await(ended, STOP_PATIENCE);
        synchronized (this) {
            stopped = true;
        }
    }
}
