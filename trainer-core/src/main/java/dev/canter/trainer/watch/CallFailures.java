package dev.canter.trainer.watch;

import dev.canter.common.internal.CallTracker.Position;
import dev.canter.env.EnvException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words a failure that the simulator did not throw, from the stack of the thread that it happened on. */
final class CallFailures {
    private CallFailures() {}

    /** The stack of a thread, as the cause of a failure. */
    private static final class Stack extends Exception {
        Stack(Thread thread, StackTraceElement[] frames) {
            super("The stack of the thread \"" + thread.getName() + '"');
            setStackTrace(frames);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // nothing was thrown, so a class name would mislead
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    /** An {@link EnvException} if the call is known. */
    static RuntimeException of(String problem, Optional<Position> position, Thread thread, StackTraceElement[] frames) {
        var stack = new Stack(thread, frames);
        if (position.isEmpty()) return new IllegalStateException(problem, stack);
        Position at = position.get();
        if (at.rows() == 1) {
            return new EnvException(problem, at.firstRow(), at.step(), at.call().toString(), stack);
        }
        String rows = ". The call serves environments " + at.firstRow() + " to " + (at.firstRow() + at.rows() - 1);
        return new EnvException(
                problem + rows, EnvException.NO_ROW, at.step(), at.call().toString(), stack);
    }

    /** " at " and the innermost frame that is not the JDK's, if there is one. */
    static String place(StackTraceElement[] frames) {
        return Arrays.stream(frames)
                .filter(frame -> !String.valueOf(frame.getModuleName()).matches("(java|jdk)\\..*"))
                .findFirst()
                .map(frame -> " at " + brief(frame))
                .orElse("");
    }

    /** The innermost frames, each on a line of its own. */
    static String lines(StackTraceElement[] frames, int most) {
        return Arrays.stream(frames)
                .limit(most)
                .map(frame -> "\n\tat " + brief(frame))
                .collect(Collectors.joining());
    }

    /** Without the class loader and the module. */
    private static StackTraceElement brief(StackTraceElement frame) {
        return new StackTraceElement(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }
}
