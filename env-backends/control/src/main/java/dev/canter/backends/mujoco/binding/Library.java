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

/** A loaded MuJoCo of the one version whose structs we know. It stays for the life of the process. */
@SuppressWarnings({"restricted", "EnumOrdinal"})
public final class Library {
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
    private final Guard guard;

    private Library(Path file, MemorySegment[] functions, Guard guard) {
        this.file = file;
        this.functions = functions;
        this.guard = guard;
    }

    /** Any other file is bad input. */
    public static Library open(Path file) {
        return open(file, Guard::forThisMachine);
    }

    static Library open(Path file, Supplier<Guard> guard) {
        SymbolLookup symbols = load(file);
        requireVersion(file, (int) unguarded(find(symbols, Call.VERSION, file), 0, 0, 0, 0));
        MemorySegment[] functions = Arrays.stream(Call.values())
                .map(call -> find(symbols, call, file))
                .toArray(MemorySegment[]::new);
        var library = new Library(file, functions, guard.get());
        library.requireDoubles();
        library.takeMessages();
        return library;
    }

    public Path file() {
        return file;
    }

    /** How an error is survived. */
    public String errorRecovery() {
        return guard instanceof JumpGuard ? "jump" : "thread";
    }

    long call(Call call, long first, long second) {
        return call(call, first, second, 0, 0);
    }

    long call(Call call, long first, long second, long third, long fourth) {
        return guard.call(functions[call.ordinal()], first, second, third, fourth);
    }

    /** For a call that cannot fail with the arguments given, or whose result belongs to the calling thread. */
    long callDirectly(Call call, long first, long second, long third, long fourth) {
        return unguarded(functions[call.ordinal()], first, second, third, fourth);
    }

    void takeMessages() {
        callDirectly(Call.SET_LOG_HANDLER, guard.handler(), 0, 0, 0);
    }

    static BadInputException otherLayout(String what) {
        return new BadInputException(
                "this MuJoCo calls itself " + VERSION + ", but " + what + " is not as in that release. " + REMEDY);
    }

    /** The calling conventions of 64-bit machines let a function ignore surplus integer arguments. */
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

    /** A C function that is never freed. */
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

    /** A build for single precision has the same version number. */
    private void requireDoubles() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment options = arena.allocate(OPTION_BYTES, Double.BYTES);
            callDirectly(Call.DEFAULT_OPTION, options.address(), 0, 0, 0);
            if (options.get(ValueLayout.JAVA_DOUBLE, 0) != DEFAULT_TIMESTEP) throw otherLayout("its precision");
        }
    }

    private static SymbolLookup load(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("MuJoCo is not installed: there is no file " + file + ". " + REMEDY);
        }
        String refusal = refusal(file);
        if (refusal.contains("GLIBCXX") || refusal.contains("CXXABI")) {
            throw new BadInputException("MuJoCo cannot be loaded: " + refusal + ". The system's C++ library is too old"
                    + " for it, and was loaded first, by ONNX Runtime or by the JDK itself. Call Mujoco.load()"
                    + " before ONNX Runtime starts, or run with LD_PRELOAD=" + file.resolveSibling("libstdc++.so.6"));
        }
        try {
            if (refusal.isEmpty()) return SymbolLookup.libraryLookup(file, Arena.global());
        } catch (IllegalArgumentException e) {
            refusal = String.valueOf(e.getMessage());
        }
        throw new BadInputException("MuJoCo cannot be loaded: " + refusal + ". " + REMEDY);
    }

    /** Why the system will not load a file, or nothing. The JDK does not pass the reason on. */
    private static String refusal(Path file) {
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

    private static MemorySegment find(SymbolLookup symbols, Call call, Path file) {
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
