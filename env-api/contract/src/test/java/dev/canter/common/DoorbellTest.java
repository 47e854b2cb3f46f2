package dev.canter.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.common.internal.ConditionWaiter;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DoorbellTest {
    @Test
    @Timeout(60)
    void aSleeperWakesWhenRungAndKeepsItsInterrupt() throws InterruptedException {
        ConditionWaiter bell = new ConditionWaiter();
        AtomicBoolean ready = new AtomicBoolean();
        AtomicBoolean interrupted = new AtomicBoolean();
        Thread waiter = new Thread(() -> {
            Thread.currentThread().interrupt();
            bell.await(ready::get);
            interrupted.set(Thread.interrupted());
        });
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();

        ready.set(true);
        bell.ring();
        waiter.join();

        assertThat(interrupted).isTrue();
    }
}
