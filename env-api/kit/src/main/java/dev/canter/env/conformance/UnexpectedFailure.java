package dev.canter.env.conformance;

import dev.canter.env.EnvException;
import java.util.List;
import java.util.stream.Stream;

/**
 * An exception or a hang that no check asked for.
 *
 * @param signature equal for two sightings of one fault
 */
record UnexpectedFailure(String seen, String expected, String signature) {
    private static final int FRAMES_SHOWN = 3;

    static UnexpectedFailure of(CheckWatchdog.Hang hang) {
        List<String> frames = frames(hang.getStackTrace());
        return new UnexpectedFailure(
                hang.getMessage() + place(frames),
                "that the call returns",
                "hang"
                        + frames.stream()
                                .limit(1)
                                .map(frame -> frame.substring(0, frame.indexOf('(')))
                                .toList());
    }

    static UnexpectedFailure of(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; root.getCause() != null && depth < 100; depth++) root = root.getCause();
        // The lifecycle's own message names the row and the field, and its stack adds nothing.
        if (root instanceof EnvException refusal) {
            return new UnexpectedFailure(
                    String.valueOf(refusal.getMessage()), "values that keep to the spec", refusal.field());
        }
        List<String> frames = frames(root.getStackTrace());
        String what = thrown instanceof EnvException ? String.valueOf(thrown.getMessage()) : thrown.toString();
        return new UnexpectedFailure(
                what + place(frames),
                "no exception",
                root.getClass().getName() + frames.stream().limit(1).toList());
    }

    Finding against(Rule culprit, Rule running) {
        String during =
                culprit.number() == running.number() ? "" : " (while statement " + running.number() + " was checked)";
        return culprit.failed(seen + during, expected);
    }

    /** The first few that are not the JDK's. */
    static List<String> frames(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun)\\..*"))
                .limit(FRAMES_SHOWN)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")")
                .toList();
    }

    private static String place(List<String> frames) {
        return frames.isEmpty() ? "" : ", at " + String.join(" < ", frames);
    }
}
