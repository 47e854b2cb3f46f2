package dev.canter.backends.nav.gltf;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A range of bytes that is known to exist, and is read only when it is needed. */
sealed interface Bytes {
    long size();

    /** A part, which must lie within this one. */
    Bytes slice(long offset, long size);

    byte[] read();

    default ByteBuffer buffer() {
        return ByteBuffer.wrap(read()).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Bytes of(Path file) {
        if (!Files.isRegularFile(file)) throw new Flaw(file + " is missing or no file");
        return new InFile(file, 0, file.toFile().length());
    }

    /** In a file, which is not held open. */
    record InFile(Path file, long start, long size) implements Bytes {
        private static final int LARGEST_READ = 1 << 30;

        @Override
        public Bytes slice(long offset, long size) {
            return new InFile(file, start + offset, size);
        }

        @Override
        public byte[] read() {
            if (size > LARGEST_READ) throw new Flaw("one part has " + size + " bytes, over " + LARGEST_READ);
            try (var in = Files.newInputStream(file)) {
                in.skipNBytes(start);
                byte[] bytes = new byte[(int) size];
                if (in.readNBytes(bytes, 0, bytes.length) < size) throw new EOFException("it has been cut short");
                return bytes;
            } catch (IOException e) {
                throw new Flaw(file + " cannot be read (" + e + ")");
            }
        }
    }

    /** From a {@code data:} address. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record InMemory(byte[] all, int start, long size) implements Bytes {
        @Override
        public Bytes slice(long offset, long size) {
            return new InMemory(all, start + (int) offset, size);
        }

        @Override
        public byte[] read() {
            return Arrays.copyOfRange(all, start, start + (int) size);
        }
    }
}
