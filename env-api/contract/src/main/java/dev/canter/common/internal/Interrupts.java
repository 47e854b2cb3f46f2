package dev.canter.common.internal;

import java.io.IOException;

/** An interrupt asks a run to save and stop, but it also closes any file channel that the thread goes on to use. */
public final class Interrupts {
    /** Work that uses a file channel. */
    public interface FileWork<T> {
        T call() throws IOException;
    }

    private Interrupts() {}

    /** Clears a pending interrupt for the length of {@code work}, and then sets it again. */
    public static <T> T deferDuring(FileWork<T> work) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            return work.call();
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
