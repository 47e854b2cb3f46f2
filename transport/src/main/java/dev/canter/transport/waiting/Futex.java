package dev.canter.transport.waiting;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Linux's futex system call, with which a thread sleeps on a word of shared memory until another process wakes it. */
public final class Futex {
    private static final long WAIT = 0;
    private static final long WAKE = 1;
    private static final long SYSTEM_CALL =
            switch (System.getProperty("os.name") + " " + System.getProperty("os.arch")) {
                case "Linux amd64" -> 202;
                case "Linux aarch64", "Linux riscv64" -> 98;
                default -> -1;
            };

    private Futex() {}

    /** Also requires native access for this module. Without it the JDK prints a warning, and later JDKs will fail. */
    public static boolean isAvailable() {
        return SYSTEM_CALL >= 0 && Futex.class.getModule().isNativeAccessEnabled();
    }

    /**
     * Sleeps unless the word differs from {@code expected}, for at most the time in {@code timespec}. May wake early.
     */
    static void sleep(MemorySegment word, int expected, MemorySegment timespec) {
        call(word.address(), WAIT, expected, timespec.address());
    }

    static void wakeAll(MemorySegment word) {
        call(word.address(), WAKE, Integer.MAX_VALUE, 0);
    }

    private static void call(long word, long operation, long value, long timespec) {
        try {
            var _ = (long) Linked.SYSCALL.invokeExact(SYSTEM_CALL, word, operation, value, timespec);
        } catch (Throwable e) {
            throw new IllegalStateException("The futex system call cannot be made", e);
        }
    }

    /** A holder class, so that the function is linked only if a futex is used. */
    private static final class Linked {
        @SuppressWarnings("restricted")
        static final MethodHandle SYSCALL = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("syscall"),
                        FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                        Linker.Option.firstVariadicArg(1));
    }
}
