package dev.canter.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a child prints, keeps the last lines in memory, and passes all of it on. Both are cut between lines, so
 * that whoever searches them for a secret finds it in one piece.
 */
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
        int held = 0;
        try (output) {
            for (int count; (count = output.read(buffer, held, buffer.length - held)) >= 0; ) {
                remember(buffer, held, count);
                held = passLines(buffer, held + count);
            }
            if (log != null && held > 0) log.accept(Arrays.copyOf(buffer, held));
        } catch (IOException e) {
            byte[] note = ("\n(the rest cannot be read: " + e.getMessage() + ")").getBytes(StandardCharsets.UTF_8);
            remember(note, 0, note.length);
        }
    }

    /** Moves an unfinished line to the start of the buffer, unless it fills that, and returns its length. */
    private int passLines(byte[] buffer, int length) {
        int end = length;
        while (end > 0 && buffer[end - 1] != '\n') end--;
        if (end == 0 && length == buffer.length) end = length;
        if (log != null && end > 0) log.accept(Arrays.copyOf(buffer, end));
        System.arraycopy(buffer, end, buffer, 0, length - end);
        return length - end;
    }

    synchronized String tail() {
        String text = new String(tail, StandardCharsets.UTF_8).strip();
        return tail.length < TAIL_BYTES ? text : text.replaceFirst("^(.*\\R|\\S*\\s)", "");
    }

    private synchronized void remember(byte[] bytes, int offset, int count) {
        int fresh = Math.min(count, TAIL_BYTES);
        int kept = Math.min(tail.length, TAIL_BYTES - fresh);
        tail = Arrays.copyOfRange(tail, tail.length - kept, tail.length + fresh);
        System.arraycopy(bytes, offset + count - fresh, tail, kept, fresh);
    }
}
