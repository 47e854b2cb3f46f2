package dev.canter.trainer.ranks;

import dev.canter.transport.ranks.RankFailure;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Ends the run of a rank that has lost another, and is too deep in a simulator to notice; or else its process. */
public final class LostRankWatchdog implements AutoCloseable {
    private static final long NOTICE_SECONDS = 3;
    private static final long GRACE_SECONDS = 15;

    private final CountDownLatch closed = new CountDownLatch(1);

    /** {@code giveUp} makes the run leave its simulators and fail, which lets it save. */
    public void guard(RankConnection team, Consumer<RankFailure> giveUp) {
        team.onLoss(loss ->
                Thread.ofPlatform().name("canter-watchdog").daemon().start(() -> endUnlessClosed(team, loss, giveUp)));
    }

    private void endUnlessClosed(RankConnection team, RankFailure loss, Consumer<RankFailure> giveUp) {
        try {
            if (closed.await(NOTICE_SECONDS, TimeUnit.SECONDS)) return;
            giveUp.accept(loss);
            if (closed.await(GRACE_SECONDS, TimeUnit.SECONDS)) return;
        } catch (InterruptedException e) {
            return;
        }
        try (team) {
            System.err.println("canter: " + loss.getMessage());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Once the run is over, ranks that leave are not lost. */
    public void standDown() {
        closed.countDown();
    }

    @Override
    public void close() {
        standDown();
    }
}
