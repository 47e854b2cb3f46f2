package dev.canter.reporting.files;

import dev.canter.common.files.OutputFiles;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A file that grows by whole records, which wait in memory until flushed. A flush that fails leaves no half record on
 * disk and is tried again by the next, so a disk that is full for a while loses nothing.
 */
public final class AppendFile implements Closeable {
    private static final int MAX_HELD_BYTES = 8 << 20;

    private final Path path;
    private final FileChannel channel;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();

    private AppendFile(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Opens a file at its end, creating it if need be. */
    public static AppendFile open(Path path) throws IOException {
        return new AppendFile(path, OutputFiles.append(path));
    }

    /** Creates a file that must not exist yet. */
    public static AppendFile create(Path path) throws IOException {
        return new AppendFile(path, OutputFiles.appendToNew(path));
    }

    public void append(byte[] bytes) {
        held.writeBytes(bytes);
    }

    public void truncate(long length) throws IOException {
        channel.truncate(length);
    }

    public void flush() throws IOException {
        if (held.size() == 0) return;
        long end = channel.size();
        try {
            ByteBuffer bytes = ByteBuffer.wrap(held.toByteArray());
            while (bytes.hasRemaining()) channel.write(bytes);
            held.reset();
        } catch (IOException e) {
            if (channel.isOpen()) channel.truncate(end);
            throw new IOException("Cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    /** The same for a file whose records nothing else bounds: after a failure, too many of them are given up. */
    public void flushOrDiscard() throws IOException {
        try {
            flush();
        } finally {
            if (held.size() > MAX_HELD_BYTES) held.reset();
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
