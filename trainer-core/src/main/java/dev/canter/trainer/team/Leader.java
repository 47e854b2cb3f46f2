package dev.canter.trainer.team;

import dev.canter.common.internal.Failures;
import dev.canter.common.internal.Threads;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointBytes;
import dev.canter.reporting.Recorder;
import dev.canter.trainer.stop.StopRequest;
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

    private final Team team;
    private final Member member;
    private final Recorder recorder;
    private final StopRequest stop;
    private final int checkInterval;
    private final ReentrantLock line = new ReentrantLock();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Thread> keeper = new ArrayList<>();
    private volatile Mishaps others = Mishaps.NONE;
    private boolean compared;

    /** It has left the followers in the middle of an order, so no other can follow. */
    private @Nullable Throwable failure;

    /** Each rank's times go to {@code recorder}, and a wish of any to stop goes to {@code stop}. */
    public Leader(Team team, Member member, Recorder recorder, StopRequest stop, int checkInterval) {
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
    public Tally iterate(long steps, long updates) {
        if (team.size() == 1) return member.iterate();
        boolean compare = !compared || (updates + 1) % checkInterval == 0;
        compared = true;
        return order(new Order.Iterate(steps, updates, compare), () -> {
            List<Tally> tallies = new ArrayList<>(List.of(member.iterate()));
            hear(compare).forEach(reply -> tallies.add(reply.tally().orElseThrow()));
            return Tally.merge(tallies, member.metrics());
        });
    }

    /** Stores the state of every rank. */
    public void save(Checkpoint checkpoint) {
        if (team.size() == 1) {
            member.save(checkpoint);
            return;
        }
        List<byte[]> states = order(new Order.Save(), () -> {
            member.save(checkpoint);
            hear(true);
            return team.gather(Team.NOTHING);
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
        var _ = order(new Order.Close(), () -> {
            member.closeEnvironments();
            return hear(false);
        });
    }

    /** Those of all ranks. */
    public Mishaps mishaps() {
        return member.mishaps().plus(others);
    }

    /** Lets the followers go. */
    public void end(Order.End end) {
        close();
        if (team.size() > 1) order(end, () -> end);
    }

    private <T> T order(Order order, Supplier<T> rest) {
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
        List<Reply> replies = team.gather(Team.NOTHING).stream()
                .skip(1)
                .map(bytes -> Reply.decode(bytes, member.metrics()))
                .toList();
        for (int rank = 1; rank < team.size(); rank++) note(rank, replies.get(rank - 1), digest);
        others = replies.stream().map(Reply::mishaps).reduce(Mishaps.NONE, Mishaps::plus);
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
                    if (failure == null) order(new Order.Poll(), () -> hear(false));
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
