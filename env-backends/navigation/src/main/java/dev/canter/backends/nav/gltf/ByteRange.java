package dev.canter.backends.nav.gltf;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A range of bytes that is known to exist, in a file or in memory. It is read only when it is needed. */
record ByteRange(Source source, long start, long size) {
    private static final int MAX_READ = 1 << 30;

    /** Reads part of a file or of an array. */
    interface Source {
        byte[] read(long start, int size);
    }

    /** The file is opened anew for each read, so none stays open. */
    static ByteRange of(Path file) {
        if (!Files.isRegularFile(file)) throw new GltfException(file + " is missing or no file");
        return new ByteRange(
                (from, n) -> readFile(file, from, n), 0, file.toFile().length());
    }

    static ByteRange of(byte[] bytes) {
        return new ByteRange((from, n) -> Arrays.copyOfRange(bytes, (int) from, (int) from + n), 0, bytes.length);
    }

    /** A part of this range. If it does not fit, the error names {@code claimant} as the cause. */
    ByteRange slice(long offset, long length, String claimant) {
        if (offset + length <= size) return new ByteRange(source, start + offset, length);
        throw new GltfException(claimant + " claims " + length + " bytes from byte " + offset + ", but there are only "
                + size + "; it is cut short or damaged");
    }

    byte[] read() {
        if (size > MAX_READ) throw new GltfException("one part has " + size + " bytes, over " + MAX_READ);
        return source.read(start, (int) size);
    }

    ByteBuffer buffer() {
        return ByteBuffer.wrap(read()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] readFile(Path file, long start, int size) {
        try (var in = Files.newInputStream(file)) {
            in.skipNBytes(start);
            byte[] bytes = new byte[size];
            if (in.readNBytes(bytes, 0, size) < size) throw new EOFException("it has been cut short");
            return bytes;
        } catch (IOException e) {
            throw new GltfException(file + " cannot be read (" + e + ")");
        }
    }
}
