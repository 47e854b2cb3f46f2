package dev.canter.trainer.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Prints that a slow start is still under way, at growing intervals, until the run's reports take over. */
public final class SlowStartNotice implements AutoCloseable {
    private static final long FIRST_SECONDS = 5;
    private static final long LONGEST_GAP_SECONDS = 60;

    private final CountDownLatch closed = new CountDownLatch(1);

    public void start(Consumer<String> console) {
        Thread.ofPlatform().name("canter-start-notice").daemon().start(() -> repeat(console));
    }

    private void repeat(Consumer<String> console) {
        long waited = 0;
        long gap = FIRST_SECONDS;
        try {
            while (!closed.await(gap, TimeUnit.SECONDS)) {
                waited += gap;
                gap = Math.min(waited, LONGEST_GAP_SECONDS);
                console.accept("Still starting after " + waited + " s: reading data and building environments");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
