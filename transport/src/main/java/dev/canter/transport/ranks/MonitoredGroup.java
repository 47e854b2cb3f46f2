package dev.canter.transport.ranks;

import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** What a group does on any engine: it numbers the calls, refuses them once a rank is lost, and leaves in order. */
final class MonitoredGroup implements RankGroup {
    private final int rank;
    private final int size;
    private final Engine engine;
    private final HeartbeatThread watch;
    private final CallProgress progress;
    private final Runnable release;
    private final AtomicLong race = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean aborted;

    /** {@code release} frees what the engine and the board hold, once the watch has stopped. */
    MonitoredGroup(int rank, int size, Engine engine, HeartbeatThread watch, Runnable release) {
        this.rank = rank;
        this.size = size;
        this.engine = engine;
        this.watch = watch;
        this.release = release;
        progress = watch.progress();
    }

    /** Waits for all ranks. The group is closed if they do not come. */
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

    private long begin(CollectiveKind kind, int count) {
        check();
        return kind.signature(progress.begin(), count);
    }

    private void check() {
        watch.check();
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
        check();
        progress.begin(); // it takes a number, so that a rank that skips a race is out of step at its next call
        engine.beginRace(race.incrementAndGet(), quorum);
        progress.end();
    }

    @Override
    public void finishRace() {
        check();
        engine.finishRace(race.get());
    }

    @Override
    public boolean raceIsDecided() {
        check();
        long current = race.get();
        return current > 0 && engine.isDecided(current);
    }

    @Override
    public void setDeadlines(Deadlines deadlines) {
        watch.setDeadlines(deadlines);
    }

    @Override
    public void onFailure(Consumer<RankFailure> listener) {
        watch.onFailure(failure -> {
            if (!aborted && !closed.get()) listener.accept(failure);
        });
    }

    @Override
    public void abort(String reason) {
        aborted = true;
        watch.report(RankFailures.aborted(rank, reason));
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) return;
        try {
            if (progress.inCall()) watch.report(RankFailures.left(rank));
            if (watch.failure() == null) engine.leave(CollectiveKind.LEAVE.signature(progress.beginLeaving(), 0));
        } catch (RankFailure tooLateToMatter) {
            // This rank has done its part, and those that have not will hear of the loss.
        } finally {
            watch.stop();
            release.run();
        }
    }
}
