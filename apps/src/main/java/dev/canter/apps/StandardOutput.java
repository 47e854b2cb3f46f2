package dev.canter.apps;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Standard output carries only a command's results. Whatever a simulator prints there goes to standard error. */
final class StandardOutput {
    private static PrintStream results = System.out;

    private StandardOutput() {}

    /** Where a command prints its results. */
    static PrintStream results() {
        return results;
    }

    /** From now on, {@code System.out} is standard error, and only {@link #results} reaches the stream it was. */
    static void reserve() {
        results = System.out;
        System.setOut(new PrintStream(System.err, true, System.err.charset()) {
            @Override
            public void close() {
                flush(); // a simulator that closes its output must not silence our messages
            }
        });
    }

    /** After {@link #reserve}, does the same for native code and child processes, which write to descriptor 1. */
    static void reserveDescriptor() {
        results = new PrintStream(new OriginalOutput(), true, StandardCharsets.UTF_8);
    }
}
