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
 * Makes each call on another thread, which is abandoned inside the handler if the call fails. It works on any
 * processor, at the price of a hand-off for each call.
 */
final class ThreadGuard implements Guard {
    private static final ThreadLocal<CompletableFuture<Long>> ANSWERS = ThreadLocal.withInitial(CompletableFuture::new);

    private final long handler = Library.upcall(ThreadGuard::onMessage);

    // Nobody closes a library, so its threads end by themselves as soon as the calls stop.
    private final Executor callers = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            100,
            TimeUnit.MILLISECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("mujoco-call-", 0).daemon().factory());

    private static long onMessage(long message) {
        String error = Messages.error(message);
        if (error != null) {
            ANSWERS.get().completeExceptionally(new MujocoException(error));
            Messages.parkForGood();
        }
        return 0;
    }

    @Override
    public long handler() {
        return handler;
    }

    @Override
    public long call(MemorySegment function, long first, long second, long third, long fourth) {
        var answer = new CompletableFuture<Long>();
        callers.execute(() -> {
            ANSWERS.set(answer);
            answer.complete(Library.unguarded(function, first, second, third, fourth));
        });
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw Failures.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }
}
