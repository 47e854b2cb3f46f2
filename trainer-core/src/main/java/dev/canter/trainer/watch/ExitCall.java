package dev.canter.trainer.watch;

import dev.canter.trainer.watch.ThreadCallTracker.Position;
import java.util.Arrays;
import java.util.Optional;

/** A call of {@code System.exit} that an {@link ExitHook} has caught in progress. Its thread never returns from it. */
public final class ExitCall {
    private static final int FRAMES_SHOWN = 10;

    private final Thread thread = Thread.currentThread();
    private final ThreadCallTracker tracker = ThreadCallTracker.ofThisThread();
    private final StackTraceElement[] frames;

    private ExitCall(StackTraceElement[] frames) {
        this.frames = frames;
    }

    /** Empty unless this thread is in {@code System.exit}. A signal or the end of the last thread also ends a JVM. */
    static Optional<ExitCall> ofCurrentThread() {
        StackTraceElement[] frames = Arrays.stream(Thread.currentThread().getStackTrace())
                .dropWhile(frame -> !(frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit")))
                .toArray(StackTraceElement[]::new);
        return frames.length == 0 ? Optional.empty() : Optional.of(new ExitCall(frames));
    }

    public Thread thread() {
        return thread;
    }

    ThreadCallTracker tracker() {
        return tracker;
    }

    public RuntimeException asFailure() {
        return asFailure(tracker.position());
    }

    RuntimeException asFailure(Optional<Position> position) {
        String problem = "System.exit was called" + CallFailures.location(frames)
                + "; a simulator must end its episode or throw an exception instead";
        return CallFailures.of(problem, position, thread, frames);
    }

    /** The failure and the top of the stack, in a few lines. */
    public String describe() {
        return asFailure().getMessage() + CallFailures.lines(frames, FRAMES_SHOWN);
    }
}
