package dev.canter.transport.ranks;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the collective calls of this rank. The thread that makes a call writes it, and the {@link HeartbeatThread}
 * reads it to publish the count and to detect a call that makes no progress.
 */
final class CallProgress {
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong advances = new AtomicLong();
    private final AtomicBoolean inCall = new AtomicBoolean();
    private volatile boolean leaving;

    /** Begins a call, and returns its number. The first call, which joins the group, is number 1. */
    long begin() {
        if (inCall.getAndSet(true)) throw new IllegalStateException("An earlier call of this rank has not ended");
        advance();
        return calls.incrementAndGet();
    }

    /** Begins the last call, which leaves the group. */
    long beginLeaving() {
        leaving = true;
        return begin();
    }

    /** Records that a part of the current call has completed, so that a large call is not taken for a stuck one. */
    void advance() {
        advances.incrementAndGet();
    }

    void end() {
        inCall.set(false);
    }

    /** Whether this rank needs another rank that left the group in its call number {@code leavingCall}. */
    boolean needsRankThatLeftAt(long leavingCall) {
        return calls() >= leavingCall && !leaving;
    }

    long calls() {
        return calls.get();
    }

    long advances() {
        return advances.get();
    }

    boolean inCall() {
        return inCall.get();
    }

    boolean isJoining() {
        return calls() <= 1 && inCall();
    }
}
