package dev.canter.trainer.watch;

import dev.canter.env.EnvException;
import dev.canter.trainer.watch.ThreadCallTracker.Position;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Builds the exception for a simulator call that hangs or exits. The simulator has thrown nothing in those cases, so
 * the stack of its thread serves as the cause.
 */
final class CallFailures {
    private CallFailures() {}

    /** The stack of a thread, as the cause of a failure. */
    private static final class ThreadStack extends Exception {
        ThreadStack(Thread thread, StackTraceElement[] frames) {
            super("The stack of the thread \"" + thread.getName() + '"');
            setStackTrace(frames);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // nothing was thrown, so a class name would mislead
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    /** An {@link EnvException} if {@code position} says which call it was, and otherwise an IllegalStateException. */
    static RuntimeException of(String problem, Optional<Position> position, Thread thread, StackTraceElement[] frames) {
        var stack = new ThreadStack(thread, frames);
        if (position.isEmpty()) return new IllegalStateException(problem, stack);
        Position at = position.get();
        if (at.rows() == 1) {
            return new EnvException(problem, at.firstRow(), at.step(), at.call().toString(), stack);
        }
        String rows = ". The call serves environments " + at.firstRow() + " to " + (at.firstRow() + at.rows() - 1);
        return new EnvException(
                problem + rows, EnvException.NO_ROW, at.step(), at.call().toString(), stack);
    }

    /** " at " followed by the innermost frame outside the JDK, or an empty string if there is no such frame. */
    static String location(StackTraceElement[] frames) {
        return Arrays.stream(frames)
                .filter(frame -> !String.valueOf(frame.getModuleName()).matches("(java|jdk)\\..*"))
                .findFirst()
                .map(frame -> " at " + withoutModule(frame))
                .orElse("");
    }

    /** The innermost frames, each on a line of its own. */
    static String lines(StackTraceElement[] frames, int maxFrames) {
        return Arrays.stream(frames)
                .limit(maxFrames)
                .map(frame -> "\n\tat " + withoutModule(frame))
                .collect(Collectors.joining());
    }

    private static StackTraceElement withoutModule(StackTraceElement frame) {
        return new StackTraceElement(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }
}
