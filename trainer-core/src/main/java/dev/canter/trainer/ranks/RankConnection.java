package dev.canter.trainer.ranks;

import dev.canter.common.internal.Redactor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointBytes;
import dev.canter.trainer.config.DdppoConfig;
import dev.canter.trainer.spi.Peers;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.Launch;
import dev.canter.transport.ranks.RankFailure;
import dev.canter.transport.ranks.RankGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** This process's place among the ranks, and its line to the others. */
public final class RankConnection implements Peers, AutoCloseable {
    static final byte[] NOTHING = {};

    private final RankGroup group;
    private final Launch launch;
    private final List<Runnable> afterClosing = new ArrayList<>();
    private final CompletableFuture<RankFailure> loss = new CompletableFuture<>();
    private long waitedNanos;
    private boolean dissolved;

    RankConnection(RankGroup group, Launch launch) {
        this.group = group;
        this.launch = launch;
        group.onFailure(loss::complete);
    }

    public Launch launch() {
        return launch;
    }

    public boolean leads() {
        return rank() == 0;
    }

    @Override
    public int rank() {
        return launch.rank();
    }

    @Override
    public int size() {
        return launch.size();
    }

    @Override
    public void sum(float[] values) {
        if (size() == 1) return;
        long start = System.nanoTime();
        group.sum(values);
        waitedNanos += System.nanoTime() - start;
    }

    @Override
    public void sum(double[] values) {
        if (size() == 1) return;
        long start = System.nanoTime();
        group.sum(values);
        waitedNanos += System.nanoTime() - start;
    }

    @Override
    public long waitedNanos() {
        return waitedNanos;
    }

    @Override
    public void beginRace(int quorum) {
        group.beginRace(quorum);
    }

    @Override
    public void finishRace() {
        group.finishRace();
    }

    @Override
    public boolean raceIsDecided() {
        return group.raceIsDecided();
    }

    /** Returns the leader's checkpoint on every rank; only the leader is asked for it. */
    public Checkpoint share(Supplier<Checkpoint> leaders) {
        if (!leads()) return CheckpointBytes.decode(broadcast(NOTHING));
        Checkpoint own = leaders.get();
        if (size() > 1) broadcast(CheckpointBytes.encode(own));
        return own;
    }

    byte[] broadcast(byte[] bytes) {
        return group.broadcast(bytes);
    }

    List<byte[]> gather(byte[] bytes) {
        return group.gather(bytes);
    }

    public void waitAs(DdppoConfig config) {
        group.setDeadlines(deadlines(config));
    }

    static Deadlines deadlines(DdppoConfig config) {
        return new Deadlines(
                duration(config.startTimeout()), duration(config.silenceTimeout()), duration(config.waitTimeout()));
    }

    private static Duration duration(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    /** Whether a rank is lost, so that nothing more will be saved. */
    public boolean isBroken() {
        return loss.isDone();
    }

    void onLoss(Consumer<RankFailure> listener) {
        var _ = loss.thenAccept(listener);
    }

    /** All ranks know that the run will not start, and leave in good order. */
    void dissolve() {
        dissolved = true;
    }

    /** Tells the others why this rank cannot go on, unless they know. */
    public void abort(Throwable cause) {
        if (dissolved) return;
        group.abort(Redactor.redact(Objects.requireNonNullElse(cause.getMessage(), cause.toString())));
    }

    void afterClosing(Runnable action) {
        afterClosing.add(action);
    }

    @Override
    public void close() {
        group.close();
        afterClosing.forEach(Runnable::run);
    }
}
