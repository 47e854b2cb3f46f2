package dev.canter.gpu.runtime;

import dev.canter.common.internal.Failures;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A shared library whose functions take only integers and pointers. Every argument and result is a {@code long}. */
@SuppressWarnings("restricted")
public final class SharedLibrary {
    private final String name;
    private final SymbolLookup symbols;

    /** By the function's name. Each takes a {@code long[]} and returns a {@code long}. */
    private final Map<String, MethodHandle> handles = new ConcurrentHashMap<>();

    private SharedLibrary(String name, SymbolLookup symbols) {
        this.name = name;
        this.symbols = symbols;
    }

    /** Loads a library by its path, or by its file name from the system's folders. It is never unloaded. */
    public static Optional<SharedLibrary> load(String name) {
        try {
            return Optional.of(new SharedLibrary(name, SymbolLookup.libraryLookup(name, Arena.global())));
        } catch (IllegalArgumentException notLoadable) {
            return Optional.empty();
        }
    }

    public static SharedLibrary standardC() {
        return new SharedLibrary("the C library", Linker.nativeLinker().defaultLookup());
    }

    /** The path or file name that it was loaded by. */
    public String name() {
        return name;
    }

    public boolean has(NativeFunction function) {
        return symbols.find(function.name()).isPresent();
    }

    /** Calls a function with numbers and {@link MemorySegment}s, which must stay allocated during the call. */
    public long call(NativeFunction function, Object... arguments) {
        return invoke(function, pack(arguments));
    }

    /** The arguments as {@link #invoke} takes them. */
    public static long[] pack(Object... arguments) {
        return Arrays.stream(arguments)
                .mapToLong(value ->
                        value instanceof MemorySegment memory ? memory.address() : ((Number) value).longValue())
                .toArray();
    }

    /** As {@link #call}, without allocating. */
    public long invoke(NativeFunction function, long[] arguments) {
        MethodHandle handle = handles.get(function.name());
        if (handle == null) handle = handles.computeIfAbsent(function.name(), _ -> link(function));
        try {
            return (long) handle.invokeExact(arguments);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** The text that a {@code const char*} points to. */
    public static String text(long address) {
        return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0);
    }

    private MethodHandle link(NativeFunction function) {
        MemorySegment address = symbols.find(function.name())
                .orElseThrow(() -> new GpuException(function.name(), name + " is too old to have this function"));
        MemoryLayout[] parameters =
                function.parameters().stream().map(SharedLibrary::layout).toArray(MemoryLayout[]::new);
        MethodHandle handle = Linker.nativeLinker()
                .downcallHandle(address, FunctionDescriptor.of(layout(function.result()), parameters));
        MethodType allLongs = MethodType.methodType(long.class, Collections.nCopies(parameters.length, long.class));
        return MethodHandles.explicitCastArguments(handle, allLongs).asSpreader(long[].class, parameters.length);
    }

    private static MemoryLayout layout(NativeFunction.Type type) {
        return type == NativeFunction.Type.INT ? ValueLayout.JAVA_INT : ValueLayout.JAVA_LONG;
    }
}
