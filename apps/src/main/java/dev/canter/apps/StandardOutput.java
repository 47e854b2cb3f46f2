package dev.canter.apps;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Reserves standard output for a command's results, by sending what a simulator prints there to standard error. */
final class StandardOutput {
    private static PrintStream results = System.out;

    private StandardOutput() {}

    /** Where a command prints its results. */
    static PrintStream results() {
        return results;
    }

    /** Points {@code System.out} at standard error. Afterwards only {@link #results} reaches standard output. */
    static void redirectJava() {
        results = System.out;
        System.setOut(new PrintStream(System.err, true, System.err.charset()) {
            @Override
            public void close() {
                flush(); // A simulator that closes System.out must not close standard error.
            }
        });
    }

    /** After {@link #redirectJava}, does the same for native code and child processes, which write to descriptor 1. */
    static void redirectNative() {
        results = new PrintStream(new OriginalStdout(), true, StandardCharsets.UTF_8);
    }
}
