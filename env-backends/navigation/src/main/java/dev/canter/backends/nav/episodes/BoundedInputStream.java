package dev.canter.backends.nav.episodes;

import dev.canter.common.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/**
 * Reads an episode file, plain or gzipped, and throws if it expands past limits that no real dataset reaches. This
 * keeps a damaged file or a decompression bomb from filling the heap.
 */
final class BoundedInputStream extends InputStream {
    private static final long MAX_BYTES = 1L << 30;
    /** The limit on expansion. Real episode files compress to about a tenth. */
    private static final int MAX_RATIO = 200;

    private static final int MAX_VALUE_BYTES = 4 << 20;
    private static final int ALWAYS_ALLOWED = 16 << 20;

    private final InputStream in;
    private final long limit;
    private long bytesRead;
    private long valueEnd = Long.MAX_VALUE;

    /** Recognises gzip by the content and not by the name, as browsers unpack files without renaming them. */
    BoundedInputStream(Path file) throws IOException {
        limit = Math.clamp(MAX_RATIO * Files.size(file), ALWAYS_ALLOWED, MAX_BYTES);
        var plain = new BufferedInputStream(Files.newInputStream(file));
        try {
            plain.mark(2);
            boolean gzipped = plain.read() == 0x1f && plain.read() == 0x8b;
            plain.reset();
            in = gzipped ? new GZIPInputStream(plain, 1 << 16) : plain;
        } catch (IOException e) {
            plain.close();
            throw e;
        }
    }

    /** Turns the limit for one value on or off. It is on while a value that will be held in memory is read. */
    void limitValue(boolean on) {
        valueEnd = on ? bytesRead + MAX_VALUE_BYTES : Long.MAX_VALUE;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        bytesRead += Math.max(0, count);
        if (bytesRead > limit) {
            throw new BadInputException("it expands past " + limit + " bytes; the limit is 1 GiB, and " + MAX_RATIO
                    + " times its size. Split a large dataset into a file for each scene");
        }
        if (bytesRead > valueEnd) {
            throw new BadInputException(
                    "one value in it has over " + MAX_VALUE_BYTES + " bytes; check that it is an episode file");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
