package dev.canter.trainer.ranks;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointBytes;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.run.StopRequest;
import dev.canter.transport.ranks.RankFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has all ranks iterate and save together. While its own thread is busy with something else, such as an evaluation, a
 * second one keeps asking the followers for news: so they do not give it up, and their signals are heard.
 */
public final class Leader implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final RankConnection team;
    private final Member member;
    private final Recorder recorder;
    private final StopRequest stop;
    private final int checkInterval;
    private final ReentrantLock line = new ReentrantLock();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Thread> keeper = new ArrayList<>();
    private volatile FaultCounts others = FaultCounts.NONE;
    private boolean compared;

    /** It has left the followers in the middle of an order, so no other can follow. */
    private @Nullable Throwable failure;

    /** Each rank's times go to {@code recorder}, and a wish of any to stop goes to {@code stop}. */
    public Leader(RankConnection team, Member member, Recorder recorder, StopRequest stop, int checkInterval) {
        this.team = team;
        this.member = member;
        this.recorder = recorder;
        this.stop = stop;
        this.checkInterval = checkInterval;
        if (team.size() > 1) {
            keeper.add(Thread.ofPlatform().name("canter-ranks").daemon().start(this::keepInTouch));
        }
    }

    /** Makes the update that follows so many steps and updates. */
    public UpdateStats iterate(long steps, long updates) {
        if (team.size() == 1) return member.iterate();
        boolean compare = !compared || (updates + 1) % checkInterval == 0;
        compared = true;
        return order(new RankCommand.Iterate(steps, updates, compare), () -> {
            List<UpdateStats> tallies = new ArrayList<>(List.of(member.iterate()));
            hear(compare).forEach(reply -> tallies.add(reply.tally().orElseThrow()));
            return UpdateStats.merge(tallies, member.metrics());
        });
    }

    /** Stores the state of every rank. */
    public void save(Checkpoint checkpoint) {
        if (team.size() == 1) {
            member.save(checkpoint);
            return;
        }
        List<byte[]> states = order(new RankCommand.Save(), () -> {
            member.save(checkpoint);
            hear(true);
            return team.gather(RankConnection.NOTHING);
        });
        RankStates.add(
                checkpoint, states.stream().skip(1).map(CheckpointBytes::decode).toList());
    }

    /** Closes the environments of every rank, and throws if any of them fails. */
    public void closeEnvironments() {
        if (team.size() == 1) {
            member.closeEnvironments();
            return;
        }
        var _ = order(new RankCommand.Close(), () -> {
            member.closeEnvironments();
            return hear(false);
        });
    }

    /** Those of all ranks. */
    public FaultCounts mishaps() {
        return member.mishaps().plus(others);
    }

    /** Lets the followers go. */
    public void end(RankCommand.End end) {
        close();
        if (team.size() > 1) order(end, () -> end);
    }

    private <T> T order(RankCommand order, Supplier<T> rest) {
        line.lock();
        try {
            if (failure != null) throw Failures.unchecked(failure);
            team.broadcast(order.encode());
            return rest.get();
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        } finally {
            line.unlock();
        }
    }

    private List<Reply> hear(boolean compare) {
        String digest = compare ? member.digest() : "";
        List<Reply> replies = team.gather(RankConnection.NOTHING).stream()
                .skip(1)
                .map(bytes -> Reply.decode(bytes, member.metrics()))
                .toList();
        for (int rank = 1; rank < team.size(); rank++) note(rank, replies.get(rank - 1), digest);
        others = replies.stream().map(Reply::mishaps).reduce(FaultCounts.NONE, FaultCounts::plus);
        return replies;
    }

    private void note(int rank, Reply reply, String digest) {
        reply.nanos().forEach(recorder::time);
        reply.warnings().forEach(text -> recorder.warning("Rank " + rank + ": " + text));
        reply.stop().ifPresent(cause -> stop.request(cause.onRank(rank)));
        if (reply.digest().equals(digest)) return;
        throw new RankFailure(
                rank,
                RankFailure.Kind.OUT_OF_STEP,
                "the weights of rank " + rank + " have drifted from those of rank 0. The last save is good; check that"
                        + " your own agent or updater sums over all ranks whatever it learns from");
    }

    private void keepInTouch() {
        try {
            while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (!line.tryLock()) continue;
                try {
                    if (failure == null) order(new RankCommand.Poll(), () -> hear(false));
                } finally {
                    line.unlock();
                }
            }
        } catch (InterruptedException | RankFailure _) {
            // The training thread meets the loss at its next order.
        }
    }

    @Override
    public void close() {
        closed.countDown();
        Threads.joinAll(keeper);
    }
}
