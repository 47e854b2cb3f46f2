package dev.canter.env.conformance;

import dev.canter.env.EnvException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Describes an exception or a hang that no check expected, in the words of a {@link Finding}.
 *
 * @param signature equal whenever the same fault occurs, so that {@link RuleRunner} reports it once
 */
record UnexpectedFailure(String seen, String expected, String signature) {
    private static final int FRAMES_SHOWN = 3;

    static UnexpectedFailure of(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; root.getCause() != null && depth < 100; depth++) root = root.getCause();
        // VectorEnv refused a value. Its message names the row and the field, and its stack would add nothing.
        if (root instanceof EnvException refusal) {
            return new UnexpectedFailure(
                    String.valueOf(refusal.getMessage()), "values that keep to the spec", refusal.field());
        }
        List<String> frames = frames(root.getStackTrace());
        String place = frames.isEmpty() ? "" : ", at " + String.join(" < ", frames);
        String top = frames.isEmpty() ? "" : frames.get(0);
        if (thrown instanceof CheckWatchdog.HangException) {
            // An endless loop is caught on another line each time, so only its method identifies it.
            String method = top.replaceFirst("\\(.*", "");
            return new UnexpectedFailure(thrown.getMessage() + place, "that the call returns", "hang in " + method);
        }
        String what = thrown instanceof EnvException ? String.valueOf(thrown.getMessage()) : thrown.toString();
        return new UnexpectedFailure(what + place, "no exception", root.getClass() + " at " + top);
    }

    /** The top frames of a stack, leaving out the JDK's. */
    static List<String> frames(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun)\\..*"))
                .limit(FRAMES_SHOWN)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")")
                .toList();
    }
}
