package dev.canter.apps;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.canter.common.internal.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Points file descriptor 1 at standard error, and is the only stream that still writes to the original standard output.
 * Java cannot duplicate a descriptor or open one by its number, so this calls the C library.
 */
final class OriginalStdout extends OutputStream {
    private static final int STANDARD_OUTPUT = 1;
    private static final int STANDARD_ERROR = 2;

    private final MethodHandle write =
            function("write", FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG));
    private final int descriptor;

    OriginalStdout() {
        MethodHandle dup = function("dup", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
        MethodHandle dup2 = function("dup2", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
        try {
            descriptor = (int) dup.invokeExact(STANDARD_OUTPUT);
            int _ = (int) dup2.invokeExact(STANDARD_ERROR, STANDARD_OUTPUT);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle function(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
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
                long written = (long) write.invokeExact(descriptor, rest, rest.byteSize());
                if (written < 0) throw new IOException("standard output cannot be written");
                rest = rest.asSlice(written);
            }
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }
}
