package dev.canter.trainer.workers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands for what was thrown in a worker process, and prints as that would. Its class need not load here. */
final class RemoteThrowable extends RuntimeException {
    private static final int MOST_CAUSES = 16;

    private final String type;

    private RemoteThrowable(String type, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.type = type;
    }

    /** A throwable and its causes, as a value of a {@link Message}. */
    static List<Object> flatten(@Nullable Throwable thrown) {
        List<Object> chain = new ArrayList<>();
        for (Throwable link = thrown; link != null && chain.size() < MOST_CAUSES; link = link.getCause()) {
            List<?> frames = Arrays.stream(link.getStackTrace())
                    .map(at -> List.of(
                            at.getClassName(),
                            at.getMethodName(),
                            Objects.requireNonNullElse(at.getFileName(), "Unknown Source"),
                            at.getLineNumber()))
                    .toList();
            chain.add(List.of(link.getClass().getName(), Objects.requireNonNullElse(link.getMessage(), ""), frames));
        }
        return chain;
    }

    static @Nullable Throwable rebuild(List<Message> chain) {
        Throwable thrown = null;
        for (Message link : chain.reversed()) {
            thrown = new RemoteThrowable(link.text(0), link.text(1), thrown);
            thrown.setStackTrace(link.parts(2).stream()
                    .map(at -> new StackTraceElement(at.text(0), at.text(1), at.text(2), at.integer(3)))
                    .toArray(StackTraceElement[]::new));
        }
        return thrown;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // a trace should name the user's class, not this one
    public String toString() {
        return "".equals(getMessage()) ? type : type + ": " + getMessage();
    }
}
