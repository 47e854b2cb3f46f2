package dev.canter.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Reads the output of a {@link ChildProcess}, passes all of it to a log, and keeps the last lines for error messages.
 * Both are cut only between lines where possible, so that the search for secrets in them never sees half a secret.
 */
final class OutputDrainer {
    private static final int TAIL_BYTES = 2048;

    private final Consumer<byte[]> log;
    private byte[] tail = new byte[0];

    OutputDrainer(Consumer<byte[]> log) {
        this.log = log;
    }

    /** Reads until the stream ends. */
    void drain(InputStream output) {
        byte[] buffer = new byte[64 * 1024];
        int buffered = 0;
        try (output) {
            for (int count; (count = output.read(buffer, buffered, buffer.length - buffered)) >= 0; ) {
                appendToTail(buffer, buffered, count);
                buffered = logWholeLines(buffer, buffered + count);
            }
            if (buffered > 0) log.accept(Arrays.copyOf(buffer, buffered));
        } catch (IOException e) {
            byte[] note = ("\n(the rest cannot be read: " + e.getMessage() + ")").getBytes(StandardCharsets.UTF_8);
            appendToTail(note, 0, note.length);
        }
    }

    /**
     * Logs the complete lines, moves the unfinished last line to the start of the buffer, and returns its length. A
     * line that fills the whole buffer is logged as it is.
     */
    private int logWholeLines(byte[] buffer, int length) {
        int end = length;
        while (end > 0 && buffer[end - 1] != '\n') end--;
        if (end == 0 && length == buffer.length) end = length;
        if (end > 0) log.accept(Arrays.copyOf(buffer, end));
        System.arraycopy(buffer, end, buffer, 0, length - end);
        return length - end;
    }

    /** The last output. If the beginning of its first line has been discarded, the rest of that line is left out. */
    synchronized String tail() {
        String text = new String(tail, StandardCharsets.UTF_8).strip();
        return tail.length < TAIL_BYTES ? text : text.replaceFirst("^(.*\\R|\\S*\\s)", "");
    }

    private synchronized void appendToTail(byte[] bytes, int offset, int count) {
        int fresh = Math.min(count, TAIL_BYTES);
        int kept = Math.min(tail.length, TAIL_BYTES - fresh);
        tail = Arrays.copyOfRange(tail, tail.length - kept, tail.length + fresh);
        System.arraycopy(bytes, offset + count - fresh, tail, kept, fresh);
    }
}
