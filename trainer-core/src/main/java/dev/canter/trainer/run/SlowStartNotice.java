package dev.canter.trainer.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Tells the console that a slow start is still under way, until the run's reports take over. */
public final class SlowStartNotice implements AutoCloseable {
    private static final long FIRST_SECONDS = 5;
    private static final long LONGEST_GAP_SECONDS = 60;

    private final CountDownLatch over = new CountDownLatch(1);

    public SlowStartNotice(Consumer<String> console) {
        Thread.ofPlatform().name("canter-start-notice").daemon().start(() -> repeat(console));
    }

    private void repeat(Consumer<String> console) {
        try {
            long waited = 0;
            for (long gap = FIRST_SECONDS;
                    !over.await(gap, TimeUnit.SECONDS);
                    gap = Math.min(waited, LONGEST_GAP_SECONDS)) {
                waited += gap;
                console.accept("Still starting after " + waited + " s: reading data and building environments");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        over.countDown();
    }
}
