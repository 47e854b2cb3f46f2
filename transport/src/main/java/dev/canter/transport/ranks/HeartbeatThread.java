package dev.canter.transport.ranks;

import dev.canter.transport.ranks.HeartbeatStore.Heartbeat;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The thread that publishes this rank's heartbeats and checks those of the others. It also holds the group's first
 * failure, whether it found that itself, read it from the {@link HeartbeatStore} or was given it by {@link #report}.
 */
final class HeartbeatThread {
    private static final int BEATS_PER_SILENCE_DEADLINE = 10;
    private static final long MIN_PERIOD_NANOS = 5_000_000;

    /**
     * A sleep counts as at most this many periods of running time. A longer one means that this process was suspended,
     * probably with the whole job, and that must not make the other ranks look silent.
     */
    private static final int MAX_SLEEP_PERIODS = 3;

    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    private final int rank;
    private final HeartbeatStore store;
    private final CallProgress progress = new CallProgress();
    private final HeartbeatMonitor monitor;
    private final CompletableFuture<RankFailure> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread =
            Thread.ofPlatform().name("canter-rank-watch").daemon().unstarted(this::run);
    private volatile Deadlines deadlines;
    private volatile boolean stopping;
    private boolean stopped;

    private HeartbeatThread(int rank, int size, HeartbeatStore store, Deadlines deadlines) {
        this.rank = rank;
        this.store = store;
        this.deadlines = deadlines;
        monitor = new HeartbeatMonitor(rank, size, store, progress);
    }

    static HeartbeatThread start(int rank, int size, HeartbeatStore store, Deadlines deadlines) {
        var heartbeats = new HeartbeatThread(rank, size, store, deadlines);
        heartbeats.thread.start();
        return heartbeats;
    }

    private void run() {
        try {
            long sequence = 0;
            long runningNanos = 0;
            for (long before = System.nanoTime(); !stopping; ) {
                store.publish(new Heartbeat(++sequence, progress.calls(), false));
                if (!failure.isDone()) checkOthers(Duration.ofNanos(runningNanos));
                long period = period().toNanos();
                LockSupport.parkNanos(period);
                long now = System.nanoTime();
                runningNanos += Math.min(now - before, MAX_SLEEP_PERIODS * period);
                before = now;
            }
            store.publish(new Heartbeat(++sequence, progress.calls(), true));
        } finally {
            ended.complete(true);
        }
    }

    private void checkOthers(Duration now) {
        RankFailure found = store.firstFailure();
        if (found == null) found = monitor.findFailure(now, deadlines);
        if (found != null) report(found);
    }

    /** The time between two heartbeats. */
    Duration period() {
        Duration needed = deadlines.silence().dividedBy(BEATS_PER_SILENCE_DEADLINE);
        if (needed.compareTo(store.period()) > 0) return store.period();
        return Duration.ofNanos(Math.max(needed.toNanos(), MIN_PERIOD_NANOS));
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

    /** The group's first failure, or null if none is known. */
    @Nullable
    RankFailure failure() {
        return failure.getNow(null);
    }

    /** Throws a copy of the group's first failure, so that it has the caller's stack trace. */
    void throwIfFailed() {
        RankFailure known = failure();
        if (known != null) throw new RankFailure(known.rank(), known.kind(), String.valueOf(known.getMessage()));
    }

    /** Publishes a failure to all ranks. If another rank has published one before, this rank adopts that instead. */
    synchronized void report(RankFailure found) {
        if (!failure.isDone() && !stopped) failure.complete(store.recordFailure(found));
    }

    /** Reports that a rank's process has ended, unless that rank had left the group in good order. */
    synchronized void reportExit(RankFailure exit) {
        if (stopped) return;
        Heartbeat last = store.heartbeatOf(exit.rank());
        if (last == null || !last.hasLeft()) report(exit);
    }

    /**
     * Returns the failure to throw for an error of MPI. The usual cause is a rank that has died, so this first waits
     * long enough for the heartbeats to show which.
     */
    RankFailure diagnose(String error) {
        TimedWait.await(failure, deadlines.silence().multipliedBy(2));
        RankFailure own = RankFailures.disconnected(rank, error);
        report(own);
        return Objects.requireNonNullElse(failure(), own);
    }

    /** Calls {@code listener}, on a new thread, once there is a failure. */
    void onFailure(Consumer<RankFailure> listener) {
        var _ = failure.thenAcceptAsync(
                listener, Thread.ofPlatform().name("canter-rank-lost").daemon()::start);
    }

    /** Publishes a last heartbeat, which says that this rank has left. The store is not accessed afterwards. */
    void stop() {
        stopping = true;
        LockSupport.unpark(thread);
        TimedWait.await(ended, STOP_TIMEOUT);
        synchronized (this) {
            stopped = true;
        }
    }
}
