package dev.canter.common.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConditionWaiterTest {
    @Test
    @Timeout(60)
    void aSleeperWakesWhenSignalledAndKeepsItsInterrupt() throws InterruptedException {
        ConditionWaiter conditionWaiter = new ConditionWaiter();
        AtomicBoolean ready = new AtomicBoolean();
        AtomicBoolean interrupted = new AtomicBoolean();
        Thread waiter = new Thread(() -> {
            Thread.currentThread().interrupt();
            conditionWaiter.await(ready::get);
            interrupted.set(Thread.interrupted());
        });
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();

        ready.set(true);
        conditionWaiter.signal();
        waiter.join();

        assertThat(interrupted).isTrue();
    }
}
