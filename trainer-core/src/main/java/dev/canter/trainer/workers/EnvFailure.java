package dev.canter.trainer.workers;

import dev.canter.env.EnvException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The contents of an {@link EnvException}, in a form that a worker process can send as JSON and that the trainer can
 * add text to. The components are those of the exception's constructor.
 *
 * @param causes what the simulator threw, followed by its causes. It is empty if the simulator threw nothing
 */
record EnvFailure(String problem, int row, long step, String field, List<Cause> causes) {
    private static final int MAX_CAUSES = 16;

    record Cause(String type, String message, List<Frame> frames) {}

    record Frame(String type, String method, @Nullable String file, int line) {}

    static EnvFailure of(EnvException failure) {
        int row = failure.row().orElse(EnvException.NO_ROW);
        // The message is the problem followed by the row, step and field, which the constructor would append again.
        String suffix = String.valueOf(new EnvException("", row, failure.step(), failure.field(), null).getMessage());
        String message = String.valueOf(failure.getMessage());
        String problem = message.substring(0, message.length() - suffix.length());
        return new EnvFailure(problem, row, failure.step(), failure.field(), describe(failure.getCause()));
    }

    /** For a failure that belongs to no single row. */
    static EnvFailure ofShard(String problem, long step, String call, @Nullable Throwable cause) {
        return new EnvFailure(problem, EnvException.NO_ROW, step, call, describe(cause));
    }

    EnvFailure append(String text) {
        return new EnvFailure(problem + text, row, step, field, causes);
    }

    EnvException toException() {
        Throwable thrown = null;
        for (Cause cause : causes.reversed()) thrown = new RemoteThrowable(cause, thrown);
        return new EnvException(problem, row, step, field, thrown);
    }

    private static List<Cause> describe(@Nullable Throwable thrown) {
        List<Cause> causes = new ArrayList<>();
        for (Throwable next = thrown; next != null && causes.size() < MAX_CAUSES; next = next.getCause()) {
            List<Frame> frames = Arrays.stream(next.getStackTrace())
                    .map(at -> new Frame(at.getClassName(), at.getMethodName(), at.getFileName(), at.getLineNumber()))
                    .toList();
            causes.add(new Cause(next.getClass().getName(), Objects.requireNonNullElse(next.getMessage(), ""), frames));
        }
        return causes;
    }

    /** Prints like the throwable in the worker process, whose class need not be loadable in this one. */
    private static final class RemoteThrowable extends RuntimeException {
        private final String type;

        RemoteThrowable(Cause original, @Nullable Throwable cause) {
            super(original.message, cause);
            type = original.type;
            setStackTrace(original.frames.stream()
                    .map(at -> new StackTraceElement(at.type, at.method, at.file, at.line))
                    .toArray(StackTraceElement[]::new));
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // a stack trace should name the user's class, not this one
        public String toString() {
            return "".equals(getMessage()) ? type : type + ": " + getMessage();
        }
    }
}
