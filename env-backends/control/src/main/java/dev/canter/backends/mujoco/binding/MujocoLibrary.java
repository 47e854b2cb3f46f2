package dev.canter.backends.mujoco.binding;

import dev.canter.common.BadInputException;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/** The loaded MuJoCo library, which must be the version whose structs this package describes. It is never unloaded. */
@SuppressWarnings({"restricted", "EnumOrdinal"})
public final class MujocoLibrary {
    public static final String VERSION = "3.12.0";

    private static final int VERSION_NUMBER = 3_012_000;
    private static final int OPTION_BYTES = 304;
    private static final double DEFAULT_TIMESTEP = 0.002;
    private static final int LAZY_BINDING = 1;
    private static final String REMEDY =
            "Run `canter setup mujoco`, and leave MUJOCO_LIBRARY unset or point it at MuJoCo " + VERSION;
    private static final MethodHandle FOUR_ARGUMENTS = Linker.nativeLinker().downcallHandle(signature(4));

    private final Path file;
    private final MemorySegment[] functions;
    private final ErrorGuard guard;

    private MujocoLibrary(Path file, MemorySegment[] functions, ErrorGuard guard) {
        this.file = file;
        this.functions = functions;
        this.guard = guard;
    }

    /** Loads the library. A file that is not the supported build of MuJoCo causes a {@link BadInputException}. */
    public static MujocoLibrary open(Path file) {
        return open(file, ErrorGuard::forThisMachine);
    }

    static MujocoLibrary open(Path file, Supplier<ErrorGuard> guard) {
        SymbolLookup symbols = load(file);
        requireVersion(file, (int) unguarded(find(symbols, MjFunction.VERSION, file), 0, 0, 0, 0));
        MemorySegment[] functions = Arrays.stream(MjFunction.values())
                .map(call -> find(symbols, call, file))
                .toArray(MemorySegment[]::new);
        var library = new MujocoLibrary(file, functions, guard.get());
        library.requireDoubles();
        library.callDirectly(MjFunction.SET_LOG_HANDLER, library.guard.handler(), 0, 0, 0);
        return library;
    }

    public Path file() {
        return file;
    }

    /** Names the {@link ErrorGuard} in use, for a run's manifest. */
    public String errorRecovery() {
        return guard instanceof JumpGuard ? "jump" : "thread";
    }

    long call(MjFunction call, long first, long second) {
        return call(call, first, second, 0, 0);
    }

    long call(MjFunction call, long first, long second, long third, long fourth) {
        return guard.call(functions[call.ordinal()], first, second, third, fourth);
    }

    /**
     * Calls without the guard: for a function that cannot fail with these arguments, or whose result is thread-local.
     */
    long callDirectly(MjFunction call, long first, long second, long third, long fourth) {
        return unguarded(functions[call.ordinal()], first, second, third, fourth);
    }

    static BadInputException wrongLayout(String what) {
        return new BadInputException(
                "this MuJoCo calls itself " + VERSION + ", but " + what + " is not as in that release. " + REMEDY);
    }

    /**
     * One signature serves all functions, because 64-bit calling conventions let a function ignore surplus arguments.
     */
    static FunctionDescriptor signature(int arguments) {
        var layouts = new MemoryLayout[arguments];
        Arrays.fill(layouts, ValueLayout.JAVA_LONG);
        return FunctionDescriptor.of(ValueLayout.JAVA_LONG, layouts);
    }

    static long unguarded(MemorySegment function, long first, long second, long third, long fourth) {
        try {
            return (long) FOUR_ARGUMENTS.invokeExact(function, first, second, third, fourth);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Returns the address of a C function that calls {@code function}. It is never freed. */
    static long upcall(LongUnaryOperator function) {
        try {
            MethodHandle target = MethodHandles.publicLookup()
                    .findVirtual(
                            LongUnaryOperator.class, "applyAsLong", signature(1).toMethodType())
                    .bindTo(function);
            return Linker.nativeLinker()
                    .upcallStub(target, signature(1), Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Refuses a single-precision build, which has the same version number, by reading a known default as a double. */
    private void requireDoubles() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment options = arena.allocate(OPTION_BYTES, Double.BYTES);
            callDirectly(MjFunction.DEFAULT_OPTION, options.address(), 0, 0, 0);
            if (options.get(ValueLayout.JAVA_DOUBLE, 0) != DEFAULT_TIMESTEP) throw wrongLayout("its precision");
        }
    }

    private static SymbolLookup load(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("MuJoCo is not installed: there is no file " + file + ". " + REMEDY);
        }
        String loadError = loadError(file);
        if (loadError.contains("GLIBCXX") || loadError.contains("CXXABI")) {
            throw new BadInputException("MuJoCo cannot be loaded: " + loadError
                    + ". The system's C++ library is too old"
                    + " for it, and was loaded first, by ONNX Runtime, a GPU's driver or the JDK itself. Call"
                    + " Mujoco.load() before the first two start, or run with LD_PRELOAD="
                    + file.resolveSibling("libstdc++.so.6"));
        }
        try {
            if (loadError.isEmpty()) return SymbolLookup.libraryLookup(file, Arena.global());
        } catch (IllegalArgumentException e) {
            loadError = String.valueOf(e.getMessage());
        }
        throw new BadInputException("MuJoCo cannot be loaded: " + loadError + ". " + REMEDY);
    }

    /** The message of {@code dlopen} if it cannot load a file, or else empty. The JDK does not report that message. */
    private static String loadError(Path file) {
        SymbolLookup system = Linker.nativeLinker().defaultLookup();
        Optional<MemorySegment> open = system.find("dlopen");
        Optional<MemorySegment> error = system.find("dlerror");
        if (open.isEmpty() || error.isEmpty()) return "";
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(file.toAbsolutePath().toString()).address();
            if (unguarded(open.get(), name, LAZY_BINDING, 0, 0) != 0) return "";
            return Pointers.text(unguarded(error.get(), 0, 0, 0, 0));
        }
    }

    private static MemorySegment find(SymbolLookup symbols, MjFunction call, Path file) {
        return symbols.find(call.symbol)
                .orElseThrow(() ->
                        new BadInputException(file + " is not MuJoCo, as it lacks " + call.symbol + ". " + REMEDY));
    }

    static void requireVersion(Path file, int number) {
        if (number == VERSION_NUMBER) return;
        // Older releases have one digit for each part.
        int base = number < 1_000_000 ? 10 : 1000;
        String name = number / (base * base) + "." + number / base % base + "." + number % base;
        throw new BadInputException(file + " is MuJoCo " + name + ", but " + VERSION
                + " is needed, as its structs change with every release. " + REMEDY);
    }
}
