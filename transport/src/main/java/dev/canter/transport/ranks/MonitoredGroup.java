package dev.canter.transport.ranks;

import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * The part of a {@link RankGroup} that is the same over shared memory and MPI. It numbers the calls, refuses them once
 * a rank is lost, and leaves the group in good order. A {@link CollectiveEngine} moves the data.
 */
final class MonitoredGroup implements RankGroup {
    private final int rank;
    private final int size;
    private final CollectiveEngine engine;
    private final HeartbeatThread heartbeats;
    private final CallProgress progress;
    private final Runnable release;
    private final AtomicLong race = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean aborted;

    /** {@code release} frees the resources of the engine and the heartbeat store. It runs last in {@link #close}. */
    MonitoredGroup(int rank, int size, CollectiveEngine engine, HeartbeatThread heartbeats, Runnable release) {
        this.rank = rank;
        this.size = size;
        this.engine = engine;
        this.heartbeats = heartbeats;
        this.release = release;
        progress = heartbeats.progress();
    }

    /** Waits until all ranks have joined. If that fails, the group is closed. */
    MonitoredGroup join() {
        try {
            engine.join(begin(CollectiveKind.JOIN, 0));
            progress.end();
            return this;
        } catch (RuntimeException e) {
            abort(String.valueOf(e.getMessage()));
            close();
            throw e;
        }
    }

    /** Begins a call, and returns its signature. */
    private long begin(CollectiveKind kind, int count) {
        requireUsable();
        return kind.signature(progress.begin(), count);
    }

    private void requireUsable() {
        heartbeats.throwIfFailed();
        if (closed.get()) throw new IllegalStateException("Rank " + rank + " has left its group");
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void sum(float[] values) {
        engine.sum(begin(CollectiveKind.SUM_FLOATS, values.length), values, values.length, ValueLayout.JAVA_FLOAT);
        progress.end();
    }

    @Override
    public void sum(double[] values) {
        engine.sum(begin(CollectiveKind.SUM_DOUBLES, values.length), values, values.length, ValueLayout.JAVA_DOUBLE);
        progress.end();
    }

    @Override
    public byte[] broadcast(byte[] bytes) {
        byte[] received = engine.broadcast(begin(CollectiveKind.BROADCAST, 0), bytes);
        progress.end();
        return received;
    }

    @Override
    public List<byte[]> gather(byte[] bytes) {
        List<byte[]> received = engine.gather(begin(CollectiveKind.GATHER, 0), bytes);
        progress.end();
        return received;
    }

    @Override
    public void beginRace(int quorum) {
        requireUsable();
        // A race counts as a call, so that the next signature of a rank that skips it differs from the others'.
        progress.begin();
        engine.beginRace(race.incrementAndGet(), quorum);
        progress.end();
    }

    @Override
    public void finishRace() {
        requireUsable();
        engine.finishRace(race.get());
    }

    @Override
    public boolean raceIsDecided() {
        requireUsable();
        long current = race.get();
        return current > 0 && engine.isDecided(current);
    }

    @Override
    public void setDeadlines(Deadlines deadlines) {
        heartbeats.setDeadlines(deadlines);
    }

    @Override
    public void onFailure(Consumer<RankFailure> listener) {
        heartbeats.onFailure(failure -> {
            if (!aborted && !closed.get()) listener.accept(failure);
        });
    }

    @Override
    public void abort(String reason) {
        aborted = true;
        heartbeats.report(RankFailures.aborted(rank, reason));
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) return;
        try {
            if (progress.inCall()) heartbeats.report(RankFailures.left(rank));
            if (heartbeats.failure() == null) engine.leave(CollectiveKind.LEAVE.signature(progress.beginLeaving(), 0));
        } catch (RankFailure _) {
            // This rank's work is complete, so a loss no longer matters to it. The other ranks are told of the loss.
        } finally {
            heartbeats.stop();
            release.run();
        }
    }
}
