package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;

/**
 * Calls a function of MuJoCo, and turns an error in it into an exception. MuJoCo reports an error by calling a handler
 * that must not return, because the failed function would continue as if nothing had happened. A Java handler can
 * neither throw nor jump across native frames, so each implementation has another way to leave the call.
 */
interface ErrorGuard {
    static ErrorGuard forThisMachine() {
        return JumpGuard.create().orElseGet(ThreadGuard::new);
    }

    /** The address of the C function to install as MuJoCo's log handler. */
    long handler();

    /** Returns the function's result, or throws a {@link MujocoException} if it reports an error. */
    long call(MemorySegment function, long first, long second, long third, long fourth);
}
