package dev.canter.trainer.ranks;

import dev.canter.transport.ranks.RankFailure;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Ends this rank when another is lost and this one does not notice, because it is inside a long call of a simulator. It
 * first makes the run fail, which saves it, and halts the JVM if that has no effect either.
 */
public final class LostRankWatchdog implements AutoCloseable {
    private static final long SECONDS_BEFORE_FAILING = 3;
    private static final long SECONDS_BEFORE_HALTING = 15;

    private final CountDownLatch closed = new CountDownLatch(1);

    /** {@code failRun} must make the training thread leave its simulators and throw. */
    public void watch(RankConnection ranks, Consumer<RankFailure> failRun) {
        ranks.onLostRank(loss -> Thread.ofPlatform()
                .name("canter-watchdog")
                .daemon()
                .start(() -> endUnlessClosed(ranks, loss, failRun)));
    }

    private void endUnlessClosed(RankConnection ranks, RankFailure loss, Consumer<RankFailure> failRun) {
        try {
            if (closed.await(SECONDS_BEFORE_FAILING, TimeUnit.SECONDS)) return;
            failRun.accept(loss);
            if (closed.await(SECONDS_BEFORE_HALTING, TimeUnit.SECONDS)) return;
        } catch (InterruptedException e) {
            return;
        }
        try (ranks) {
            System.err.println("canter: " + loss.getMessage());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
