package dev.canter.apps;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.canter.transport.NativeLibrary;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Points file descriptor 1 at standard error, and is the only stream that still writes to the original standard output.
 * Java cannot duplicate a descriptor or open one by its number, so this calls the C library.
 */
final class OriginalStdout extends OutputStream {
    private static final int STANDARD_OUTPUT = 1;
    private static final int STANDARD_ERROR = 2;

    private final MemorySegment write = NativeLibrary.libc("write");
    private final int descriptor;

    OriginalStdout() {
        descriptor = (int) NativeLibrary.call(NativeLibrary.libc("dup"), STANDARD_OUTPUT, 0, 0);
        NativeLibrary.call(NativeLibrary.libc("dup2"), STANDARD_ERROR, STANDARD_OUTPUT, 0);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment rest = arena.allocateFrom(JAVA_BYTE, Arrays.copyOfRange(bytes, from, from + count));
            while (rest.byteSize() > 0) {
                long written = NativeLibrary.call(write, descriptor, rest.address(), rest.byteSize());
                if (written < 0) throw new IOException("standard output cannot be written");
                rest = rest.asSlice(written);
            }
        }
    }
}
