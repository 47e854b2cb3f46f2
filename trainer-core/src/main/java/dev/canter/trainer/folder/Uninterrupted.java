package dev.canter.trainer.folder;

import dev.canter.common.files.OutputFiles;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;

/** An interrupt asks a run to save and stop, but it also closes the file that is being written. */
public final class Uninterrupted {
    /** A write through {@link OutputFiles}, which leaves nothing when it fails and holds back an earlier interrupt. */
    @FunctionalInterface
    public interface Write {
        void run() throws IOException;
    }

    private Uninterrupted() {}

    /** Writes again if an interrupt cuts in. The thread stays interrupted. */
    public static void write(Write write) throws IOException {
        while (true) {
            try {
                write.run();
                return;
            } catch (ClosedByInterruptException e) {
                // The next attempt starts afresh.
            }
        }
    }
}
