package dev.canter.backends.mujoco.binding;

import dev.canter.common.internal.Failures;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a failed call as C programs do, by a long jump. That adds only a few nanoseconds to a call that succeeds. It
 * uses two stubs of x86-64 code: ENTER saves the registers and calls MuJoCo, and HANDLE, MuJoCo's log handler, restores
 * them on an error. The Java handler has returned before the jump, so the jump crosses only MuJoCo's own frames.
 *
 * <pre>
 * Java -> ENTER -> mj_step -> ... -> HANDLE -> onMessage, which returns the stack pointer
 *           ^__________________________/
 * </pre>
 */
@SuppressWarnings("restricted")
final class JumpGuard implements ErrorGuard {
    /** Restores what {@link #ENTER} saved, and returns to its caller. */
    private static final String LEAVE = """
            59        pop  rcx
            415f      pop  r15
            415e      pop  r14
            415d      pop  r13
            415c      pop  r12
            5d        pop  rbp
            5b        pop  rbx
            c3        ret
            """;

    /** Takes four arguments to pass on, the function in r8, and in r9 where to save the stack pointer. */
    private static final String ENTER = """
            53        push rbx
            55        push rbp
            4154      push r12
            4155      push r13
            4156      push r14
            4157      push r15
            51        push rcx       ; aligns the stack
            498921    mov  [r9], rsp
            41ffd0    call r8
            """ + LEAVE;

    /**
     * Passes a message to {@link #onMessage}, and jumps to the stack pointer that it returns. For 0, it just returns.
     */
    private static final String HANDLE = """
            51        push rcx       ; aligns the stack
            48b8%016x mov  rax, the Java handler
            ffd0      call rax
            59        pop  rcx
            4885c0    test rax, rax
            7501      jnz  past the ret
            c3        ret
            4889c4    mov  rsp, rax
            """ + LEAVE;

    private static final int PAGE = 4096;
    private static final int HANDLE_OFFSET = 64;
    private static final int READ_AND_EXECUTE = 5;
    private static final MethodHandle SIX_ARGUMENTS = Linker.nativeLinker().downcallHandle(MujocoLibrary.signature(6));
    private static final ThreadLocal<CallState> CALLS = ThreadLocal.withInitial(CallState::new);

    private final MemorySegment code;

    /** The state of a thread's current call into MuJoCo. */
    private static final class CallState {
        final MemorySegment stackPointer = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG);
        boolean calling;

        @Nullable
        String error;
    }

    private JumpGuard(MemorySegment code) {
        this.code = code;
    }

    /** Empty if the processor is not x86-64, or if the system does not allow executable memory. */
    static Optional<ErrorGuard> create() {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> protect = linker.defaultLookup().find("mprotect");
        if (protect.isEmpty() || !System.getProperty("os.arch").matches("amd64|x86_64")) return Optional.empty();
        MemorySegment page = Arena.global().allocate(PAGE, PAGE);
        long handler = MujocoLibrary.upcall(JumpGuard::onMessage);
        assemble(ENTER, page);
        assemble(HANDLE.formatted(Long.reverseBytes(handler)), page.asSlice(HANDLE_OFFSET));
        int status = (int) MujocoLibrary.unguarded(protect.get(), page.address(), PAGE, READ_AND_EXECUTE, 0);
        return status == 0 ? Optional.of(new JumpGuard(page)) : Optional.empty();
    }

    private static void assemble(String listing, MemorySegment into) {
        String hex = listing.lines()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .collect(Collectors.joining());
        into.copyFrom(MemorySegment.ofArray(HexFormat.of().parseHex(hex)));
    }

    private static long onMessage(long message) {
        String error = LogMessages.error(message);
        if (error == null) return 0;
        CallState state = CALLS.get();
        if (!state.calling) {
            System.err.println("MuJoCo failed in a call that Canter did not make: " + error);
            LogMessages.parkForever();
        }
        state.error = error;
        return state.stackPointer.get(ValueLayout.JAVA_LONG, 0);
    }

    @Override
    public long handler() {
        return code.address() + HANDLE_OFFSET;
    }

    @Override
    public long call(MemorySegment function, long first, long second, long third, long fourth) {
        CallState state = CALLS.get();
        long result;
        state.calling = true;
        try {
            long savedSp = state.stackPointer.address();
            result = (long) SIX_ARGUMENTS.invokeExact(code, first, second, third, fourth, function.address(), savedSp);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        } finally {
            state.calling = false;
        }
        String error = state.error;
        if (error == null) return result;
        state.error = null;
        throw new MujocoException(error);
    }
}
