package dev.canter.transport;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls C functions whose arguments and result are integers or pointers: those of the C library, and those of a library
 * that is loaded with its symbols global, which Open MPI's plug-ins need and the JDK's own loader cannot do.
 */
@SuppressWarnings("restricted")
public final class NativeLibrary {
    private static final long RTLD_NOW = 0x2;
    private static final long RTLD_GLOBAL = 0x100;
    private static final int MAX_ERROR_BYTES = 4096;

    /**
     * One handle serves all functions. In the C calling convention an integer of any width takes one register or stack
     * slot, and a function ignores the arguments that it does not declare.
     */
    private static final MethodHandle ANY_FUNCTION = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_LONG,
                    Collections.nCopies(8, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new)));

    private final long handle;
    private final Map<String, MemorySegment> symbols = new ConcurrentHashMap<>();

    private NativeLibrary(long handle) {
        this.handle = handle;
    }

    /** Unlike {@link SymbolLookup#libraryLookup}, this lets the plugins that the library loads see its symbols. */
    public static NativeLibrary openGlobally(String name) throws IOException {
        MemorySegment dlerror = libc("dlerror"); // looked up before dlopen, since a look-up clears the error
        try (Arena arena = Arena.ofConfined()) {
            long handle = call(libc("dlopen"), arena.allocateFrom(name).address(), RTLD_NOW | RTLD_GLOBAL, 0);
            if (handle != 0) return new NativeLibrary(handle);
            MemorySegment error = MemorySegment.ofAddress(call(dlerror, 0, 0, 0));
            if (error.address() == 0) throw new IOException(name);
            throw new IOException(error.reinterpret(MAX_ERROR_BYTES).getString(0));
        }
    }

    /** Sets an environment variable for native code, unless the user has set it. */
    public static void setVariableIfAbsent(String variable, String value) {
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(variable).address();
            call(libc("setenv"), name, arena.allocateFrom(value).address(), 0);
        }
    }

    /**
     * The address of a function or variable. Only the first look-up of a name allocates.
     *
     * @throws NoSuchElementException if there is no such symbol
     */
    public MemorySegment symbol(String name) {
        MemorySegment known = symbols.get(name);
        if (known != null) return known;
        try (Arena arena = Arena.ofConfined()) {
            long address = call(libc("dlsym"), handle, arena.allocateFrom(name).address(), 0);
            if (address == 0) throw new NoSuchElementException(name);
            symbols.put(name, MemorySegment.ofAddress(address));
            return MemorySegment.ofAddress(address);
        }
    }

    /** A function of the C library. */
    public static MemorySegment libc(String function) {
        return Linker.nativeLinker().defaultLookup().findOrThrow(function);
    }

    public static long call(MemorySegment function, long a, long b, long c) {
        return call(function, a, b, c, 0, 0, 0, 0, 0);
    }

    public static long call(MemorySegment function, long a, long b, long c, long d, long e, long f, long g, long h) {
        try {
            return (long) ANY_FUNCTION.invokeExact(function, a, b, c, d, e, f, g, h);
        } catch (Throwable t) {
            throw new IllegalStateException("A native function cannot be called", t);
        }
    }
}
