package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.trainer.spi.ShardWorker;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DispatcherTest {
    private final List<Runnable> finishers = new ArrayList<>();
    private final List<ShardHandle> shards = List.of(handle(), handle(), handle());
    private final Dispatcher.Batch batch = new Dispatcher.Batch();

    /** A shard of two rows with a step in flight, which the test finishes. */
    private ShardHandle handle() {
        var handle = new ShardHandle((ShardWorker) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ShardWorker.class},
                (_, method, arguments) -> method.getName().equals("onFinish")
                        ? (Object) finishers.add((Runnable) arguments[0])
                        : (Object) 2));
        handle.parked = false;
        return handle;
    }

    @Test
    void theLongestWaitingShardsFillTheRollout() {
        var dispatcher = new Dispatcher(shards, 3, 3);
        for (int shard : new int[] {2, 0, 1}) finishers.get(shard).run();
        dispatcher.open();

        assertThat(dispatcher.nextBatch(batch)).isTrue();

        assertThat(batch.shards).containsExactly(shards.get(2), shards.get(0));
        assertThat(batch.fillsRollout).isTrue();
    }

    @ParameterizedTest(name = "{0} inference workers")
    @ValueSource(ints = {1, 3})
    void aPassedDeadlineEndsTheRolloutAtItsFirstStep(int workers) throws InterruptedException {
        var dispatcher = new Dispatcher(shards, 1, 1000);
        var served = new AtomicInteger();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < workers; i++) {
            threads.add(Thread.ofPlatform().daemon().start(() -> {
                var own = new Dispatcher.Batch();
                while (dispatcher.nextBatch(own)) served.incrementAndGet();
            }));
        }
        dispatcher.open();
        Thread learner =
                Thread.ofPlatform().daemon().start(() -> dispatcher.awaitRollout(OptionalLong.of(System.nanoTime())));
        while (learner.getState() != Thread.State.TIMED_WAITING) {
            assertThat(learner.isAlive()).isTrue();
        }

        finishers.get(0).run();
        learner.join();
        finishers.get(1).run();
        dispatcher.shutDown();
        for (Thread thread : threads) thread.join();

        assertThat(served).hasValue(1);
    }

    @Test
    void theFirstFailureReachesTheLearnerThoughAnotherWorkerStillHoldsAShard() {
        var dispatcher = new Dispatcher(shards, 1, 1000);
        finishers.get(0).run();
        dispatcher.open();
        dispatcher.nextBatch(batch);
        var first = new IllegalStateException("first");

        dispatcher.fail(first);
        dispatcher.fail(new IllegalStateException("second"));

        assertThatThrownBy(() -> dispatcher.awaitRollout(OptionalLong.empty())).isSameAs(first);
        assertThatThrownBy(dispatcher::suspend).isSameAs(first);
    }
}
