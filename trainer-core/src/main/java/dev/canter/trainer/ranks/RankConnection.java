package dev.canter.trainer.ranks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Redactor;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.internal.CheckpointBytes;
import dev.canter.trainer.config.DdppoConfig;
import dev.canter.trainer.spi.Peers;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.RankFailure;
import dev.canter.transport.ranks.RankGroup;
import dev.canter.transport.ranks.RankPlacement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * This process's connection to the other ranks of a run. Rank 0 calls {@code broadcast} and {@code gather}, and the
 * others answer with {@code receive} and {@code send}. In a run of one rank these calls and the sums do nothing.
 */
public final class RankConnection implements Peers, AutoCloseable {
    private static final byte[] NOTHING = {};

    private final Optional<RankGroup> group;
    private final RankPlacement placement;
    private final Runnable afterClose;
    private final CompletableFuture<RankFailure> loss = new CompletableFuture<>();
    private long waitedNanos;
    private boolean startWasRefused;

    /** {@code group} is empty for a process that trains alone. */
    RankConnection(Optional<RankGroup> group, RankPlacement placement, Runnable afterClose) {
        this.group = group;
        this.placement = placement;
        this.afterClose = afterClose;
        group.ifPresent(peers -> peers.onFailure(loss::complete));
    }

    public RankPlacement placement() {
        return placement;
    }

    public boolean isLeader() {
        return rank() == 0;
    }

    @Override
    public int rank() {
        return placement.rank();
    }

    @Override
    public int size() {
        return placement.size();
    }

    @Override
    public void sum(float[] values) {
        if (group.isEmpty()) return;
        long start = System.nanoTime();
        group.get().sum(values);
        waitedNanos += System.nanoTime() - start;
    }

    @Override
    public void sum(double[] values) {
        if (group.isEmpty()) return;
        long start = System.nanoTime();
        group.get().sum(values);
        waitedNanos += System.nanoTime() - start;
    }

    @Override
    public long waitedNanos() {
        return waitedNanos;
    }

    @Override
    public void beginRace(int quorum) {
        group.ifPresent(peers -> peers.beginRace(quorum));
    }

    @Override
    public void finishRace() {
        group.ifPresent(RankGroup::finishRace);
    }

    @Override
    public boolean raceIsDecided() {
        return group.isPresent() && group.get().raceIsDecided();
    }

    public void broadcast(Object message) {
        group.ifPresent(peers -> peers.broadcast(RankMessages.encode(message).getBytes(UTF_8)));
    }

    public <T> T receive(Class<T> type) {
        return RankMessages.decode(new String(group.orElseThrow().broadcast(NOTHING), UTF_8), type);
    }

    public void send(Object message) {
        group.orElseThrow().gather(RankMessages.encode(message).getBytes(UTF_8));
    }

    /** The messages of ranks 1, 2 and so on. */
    public <T> List<T> gather(Class<T> type) {
        return gatherBytes()
                .map(bytes -> RankMessages.decode(new String(bytes, UTF_8), type))
                .toList();
    }

    public void broadcastCheckpoint(Checkpoint checkpoint) {
        group.ifPresent(peers -> peers.broadcast(CheckpointBytes.encode(checkpoint)));
    }

    public Checkpoint receiveCheckpoint() {
        return CheckpointBytes.decode(group.orElseThrow().broadcast(NOTHING));
    }

    public void sendCheckpoint(Checkpoint checkpoint) {
        group.orElseThrow().gather(CheckpointBytes.encode(checkpoint));
    }

    public List<Checkpoint> gatherCheckpoints() {
        return gatherBytes().map(CheckpointBytes::decode).toList();
    }

    private Stream<byte[]> gatherBytes() {
        return group.isEmpty()
                ? Stream.empty()
                : group.get().gather(NOTHING).stream().skip(1);
    }

    public void setDeadlines(DdppoConfig config) {
        group.ifPresent(peers -> peers.setDeadlines(deadlines(config)));
    }

    static Deadlines deadlines(DdppoConfig config) {
        return new Deadlines(
                duration(config.startTimeout()), duration(config.silenceTimeout()), duration(config.waitTimeout()));
    }

    private static Duration duration(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    public boolean hasLostRank() {
        return loss.isDone();
    }

    void onLostRank(Consumer<RankFailure> listener) {
        var _ = loss.thenAccept(listener);
    }

    /** Notes that all ranks know that the run will not start, so that {@link #abort} has nothing to tell them. */
    void markStartRefused() {
        startWasRefused = true;
    }

    /** Tells the other ranks why this one cannot go on. */
    public void abort(Throwable cause) {
        if (startWasRefused) return;
        group.ifPresent(peers -> peers.abort(Redactor.redact(Failures.describe(cause))));
    }

    @Override
    public void close() {
        group.ifPresent(RankGroup::close);
        afterClose.run();
    }
}
