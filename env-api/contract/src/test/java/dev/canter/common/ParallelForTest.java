package dev.canter.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ParallelForTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void everyIndexRunsOnceAndNoWorkerHoldsTwoTasks(int threads) {
        AtomicIntegerArray busy = new AtomicIntegerArray(threads);
        try (ParallelFor pool = new ParallelFor(threads)) {
            for (int loop = 0; loop < 3_000; loop++) {
                int[] runs = new int[loop % 20];
                pool.run(runs.length, (index, worker) -> {
                    runs[index] += busy.incrementAndGet(worker);
                    busy.decrementAndGet(worker);
                });
                assertThat(Arrays.stream(runs).filter(count -> count != 1).count())
                        .isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void theLowestFailureIsThrownAndThePoolCarriesOn(int threads) {
        try (ParallelFor pool = new ParallelFor(threads)) {
            assertThatThrownBy(() -> pool.run(50, (index, worker) -> {
                        if (index % 10 == 7) throw new ArithmeticException("index " + index);
                    }))
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessage("index 7");

            AtomicInteger sum = new AtomicInteger();
            pool.run(5, (index, worker) -> sum.addAndGet(index));
            assertThat(sum).hasValue(10);
        }
    }

    @Test
    void idleThreadsSleepAndWakeForTheNextLoop() {
        try (ParallelFor pool = new ParallelFor(3)) {
            Thread[] threads = meet(pool);
            while (threads[1].getState() != Thread.State.WAITING || threads[2].getState() != Thread.State.WAITING) {
                Thread.yield();
            }

            assertThat(meet(pool)).containsExactly(threads).startsWith(Thread.currentThread());
        }
    }

    @Test
    void closingEndsTheThreadsEvenForAnInterruptedCaller() {
        ParallelFor pool = new ParallelFor(7);
        Thread[] threads = meet(pool);

        Thread.currentThread().interrupt();
        pool.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(Arrays.stream(threads).filter(Thread::isAlive)).containsExactly(Thread.currentThread());
        assertThatThrownBy(() -> pool.run(1, (index, worker) -> {})).hasMessageContaining("closed");
    }

    @Test
    void aLoopInsideALoopIsRefused() {
        try (ParallelFor pool = new ParallelFor(2)) {
            assertThatThrownBy(() -> pool.run(2, (outer, outerWorker) -> pool.run(2, (inner, innerWorker) -> {})))
                    .hasMessageContaining("one loop at a time");
        }
    }

    /** Holds every thread of the pool in a task until all have arrived. */
    private static Thread[] meet(ParallelFor pool) {
        Thread[] threads = new Thread[pool.threads()];
        AtomicInteger arrived = new AtomicInteger();
        pool.run(threads.length, (index, worker) -> {
            threads[worker] = Thread.currentThread();
            arrived.incrementAndGet();
            while (arrived.get() < threads.length) Thread.yield();
        });
        return threads;
    }
}
