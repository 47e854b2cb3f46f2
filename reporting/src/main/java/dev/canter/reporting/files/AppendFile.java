package dev.canter.reporting.files;

import dev.canter.common.files.OutputFiles;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * A file to which whole records are appended. They are buffered in memory until {@link #flush}. A failed flush leaves
 * no partial record on disk, and the next flush tries again, so a disk that is full for a while loses nothing.
 */
public final class AppendFile implements Closeable {
    private static final int MAX_BUFFERED_BYTES = 8 << 20;

    private final Path path;
    private final FileChannel channel;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    /** With {@code mustBeNew}, it refuses a file that exists. */
    AppendFile(Path path, boolean mustBeNew) throws IOException {
        this.path = path;
        channel = OutputFiles.append(path, mustBeNew);
    }

    /** Opens a file at its end, creating it if need be. */
    public static AppendFile open(Path path) throws IOException {
        return new AppendFile(path, /* mustBeNew= */ false);
    }

    void append(byte[] bytes) {
        buffer.writeBytes(bytes);
    }

    public void append(String text) {
        append(text.getBytes(StandardCharsets.UTF_8));
    }

    public void truncate(long length) throws IOException {
        channel.truncate(length);
    }

    public void flush() throws IOException {
        if (buffer.size() == 0) return;
        long end = channel.size();
        try {
            buffer.writeTo(Channels.newOutputStream(channel));
            buffer.reset();
        } catch (IOException e) {
            if (channel.isOpen()) channel.truncate(end);
            throw new IOException("Cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    /** Like {@link #flush}, but bounds the memory: if the flush fails, a buffer of over 8 MB is discarded. */
    public void flushOrDiscard() throws IOException {
        try {
            flush();
        } finally {
            if (buffer.size() > MAX_BUFFERED_BYTES) buffer.reset();
        }
    }

    @Override
    public void close() throws IOException {
        if (!channel.isOpen()) return;
        try (channel) {
            flush();
        }
    }
}
