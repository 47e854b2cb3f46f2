package dev.canter.trainer;

import dev.canter.common.internal.Threads;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.ranks.RankConnection;
import dev.canter.trainer.ranks.RankStates;
import dev.canter.trainer.run.RunProgress;
import dev.canter.trainer.run.StopRequest;
import dev.canter.transport.ranks.RankFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the other ranks in step with rank 0, by sending each {@link Follower} commands and gathering the replies. With
 * one rank there is nobody to send to, and the calls do nothing.
 *
 * <p>While the training thread is busy with something else, such as an evaluation, a second thread polls the followers.
 * They then do not time out, and a signal that one of them receives still stops the run.
 */
final class Leader implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final RankConnection ranks;
    private final Rank rank;
    private final Recorder recorder;
    private final StopRequest stop;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Thread> pollers = new ArrayList<>();
    private volatile FaultCounts followersFaults = FaultCounts.NONE;
    private boolean firstUpdate = true;
    private boolean comparesWeights;

    /** Set from a command until its replies. It stays set if the command fails half-way, which ends the polling. */
    private boolean awaitingReplies;

    /** The followers' times and warnings go to {@code recorder}, and their requests to stop to {@code stop}. */
    Leader(RankConnection ranks, Rank rank, Recorder recorder, StopRequest stop) {
        this.ranks = ranks;
        this.rank = rank;
        this.recorder = recorder;
        this.stop = stop;
        if (ranks.size() > 1) {
            pollers.add(Thread.ofPlatform().name("canter-ranks").daemon().start(this::pollWhileIdle));
        }
    }

    /** Makes the followers begin the update that rank 0 is about to make. */
    synchronized void beginUpdate() {
        RunProgress progress = rank.progress();
        comparesWeights = firstUpdate
                || (progress.updates() + 1) % rank.plan().config().ddppo().checkInterval() == 0;
        firstUpdate = false;
        send(new RankCommand.Iterate(progress.steps(), progress.updates(), comparesWeights));
    }

    /** Waits for the followers to end the update, and merges their figures with those of rank 0. */
    synchronized UpdateStats endUpdate(UpdateStats own) {
        List<String> metrics = rank.plan().spec().metrics();
        return own.mergedWith(gatherReplies(comparesWeights).stream()
                .map(reply -> Objects.requireNonNull(reply.stats()).deserialize(metrics))
                .toList());
    }

    /** Stores the state of every rank. */
    synchronized void save(Checkpoint state) {
        send(new RankCommand.Save());
        rank.save(state);
        RankStates.add(state, ranks.gatherCheckpoints());
        gatherReplies(true);
    }

    /** Closes the environments of every rank, and throws if any of them fails. */
    synchronized void closeEnvironments() {
        send(new RankCommand.CloseEnvironments());
        rank.closeEnvironments();
        gatherReplies(false);
    }

    /** Makes the followers return {@code end}. */
    void endRun(RunEnd end) {
        close();
        send(new RankCommand.End(end));
    }

    /** The faults of all ranks together. */
    FaultCounts faults() {
        return rank.faults().plus(followersFaults);
    }

    int rankCount() {
        return ranks.size();
    }

    /** Whether a rank is lost, so that no further command can succeed. */
    boolean hasLostRank() {
        return ranks.hasLostRank();
    }

    private synchronized void send(RankCommand command) {
        awaitingReplies = true;
        ranks.broadcast(command);
    }

    private List<RankCommand.Reply> gatherReplies(boolean compareWeights) {
        long checksum = compareWeights && ranks.size() > 1 ? rank.weightsChecksum() : 0;
        List<RankCommand.Reply> replies = ranks.gather(RankCommand.Reply.class);
        FaultCounts faults = FaultCounts.NONE;
        for (int i = 0; i < replies.size(); i++) {
            accept(i + 1, replies.get(i), checksum);
            faults = faults.plus(replies.get(i).faults());
        }
        followersFaults = faults;
        awaitingReplies = false;
        return replies;
    }

    private void accept(int follower, RankCommand.Reply reply, long checksum) {
        reply.nanos().forEach(recorder::time);
        reply.warnings().forEach(text -> recorder.warning("Rank " + follower + ": " + text));
        if (reply.stop() != null) stop.request(reply.stop().onRank(follower));
        if (reply.checksum() == checksum) return;
        throw new RankFailure(
                follower,
                RankFailure.Kind.OUT_OF_STEP,
                "the weights of rank " + follower
                        + " have drifted from those of rank 0. The last save is good; check that"
                        + " your own agent or updater sums over all ranks whatever it learns from");
    }

    private void pollWhileIdle() {
        try {
            while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) poll();
        } catch (InterruptedException | RankFailure _) {
            // The connection remembers a lost rank, and throws again at the training thread's next command.
        }
    }

    private synchronized void poll() {
        if (awaitingReplies) return;
        send(new RankCommand.Poll());
        gatherReplies(false);
    }

    @Override
    public void close() {
        closed.countDown();
        Threads.joinAll(pollers);
    }
}
