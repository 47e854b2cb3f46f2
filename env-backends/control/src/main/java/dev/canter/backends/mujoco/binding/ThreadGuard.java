package dev.canter.backends.mujoco.binding;

import dev.canter.common.internal.Failures;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs each call on a pool thread. If the call fails, that thread stays parked inside MuJoCo's handler forever, and the
 * caller gets the exception. This works on any processor, but costs a hand-off between threads for each call.
 */
final class ThreadGuard implements ErrorGuard {
    private static final ThreadLocal<CompletableFuture<Long>> RESULTS = ThreadLocal.withInitial(CompletableFuture::new);

    private final long handler = MujocoLibrary.upcall(ThreadGuard::onMessage);

    // The library is never closed, so idle threads must end by themselves.
    private final Executor callers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            100,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("mujoco-call-", 0).daemon().factory());

    private static long onMessage(long message) {
        String error = LogMessages.error(message);
        if (error != null) {
            RESULTS.get().completeExceptionally(new MujocoException(error));
            LogMessages.parkForever();
        }
        return 0;
    }

    @Override
    public long handler() {
        return handler;
    }

    @Override
    public long call(MemorySegment function, long first, long second, long third, long fourth) {
        var result = new CompletableFuture<Long>();
        callers.execute(() -> {
            RESULTS.set(result);
            result.complete(MujocoLibrary.unguarded(function, first, second, third, fourth));
        });
        try {
            return result.join();
        } catch (CompletionException e) {
            throw Failures.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }
}
