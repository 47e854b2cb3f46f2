package dev.canter.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what a child prints, keeps the last lines in memory, and passes all of it on. */
final class OutputLog {
    private static final int TAIL_BYTES = 2048;

    private final @Nullable Consumer<byte[]> log;
    private byte[] tail = new byte[0];

    OutputLog(@Nullable Consumer<byte[]> log) {
        this.log = log;
    }

    /** Reads until the stream ends. */
    void drain(InputStream output) {
        byte[] buffer = new byte[64 * 1024];
        try (output) {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                remember(buffer, count);
                if (log != null) log.accept(Arrays.copyOf(buffer, count));
            }
        } catch (IOException e) {
            byte[] note = ("\n(the rest cannot be read: " + e.getMessage() + ")").getBytes(StandardCharsets.UTF_8);
            remember(note, note.length);
        }
    }

    synchronized String tail() {
        return new String(tail, StandardCharsets.UTF_8).strip();
    }

    private synchronized void remember(byte[] bytes, int count) {
        int fresh = Math.min(count, TAIL_BYTES);
        int kept = Math.min(tail.length, TAIL_BYTES - fresh);
        tail = Arrays.copyOfRange(tail, tail.length - kept, tail.length + fresh);
        System.arraycopy(bytes, count - fresh, tail, kept, fresh);
    }
}
