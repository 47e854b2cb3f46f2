package dev.canter.transport.ranks;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** How far this rank has come: written by the thread that makes a call, and read by the one that watches. */
final class CallProgress {
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong steps = new AtomicLong();
    private final AtomicBoolean inCall = new AtomicBoolean();
    private volatile boolean leaving;

    /** Returns the call's number, from 1. */
    long begin() {
        if (inCall.getAndSet(true)) throw new IllegalStateException("An earlier call of this rank has not ended");
        advance();
        return calls.incrementAndGet();
    }

    long beginLeaving() {
        leaving = true;
        return begin();
    }

    /** Whether this rank has begun the call that another has left in place of. */
    boolean needs(long call) {
        return calls() >= call && !leaving;
    }

    /** A large call is not stuck while its parts keep arriving. */
    void advance() {
        steps.incrementAndGet();
    }

    void end() {
        inCall.set(false);
    }

    long calls() {
        return calls.get();
    }

    long steps() {
        return steps.get();
    }

    boolean inCall() {
        return inCall.get();
    }

    boolean isJoining() {
        return calls() <= 1 && inCall();
    }
}
