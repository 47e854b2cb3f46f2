package dev.canter.backends.mujoco.binding;

import java.lang.foreign.MemorySegment;

/**
 * Calls into MuJoCo and survives its errors. MuJoCo reports one to a handler that must not return, as the code behind
 * it goes on as if all were well; and a Java handler can neither throw nor jump across native frames.
 */
interface Guard {
    static Guard forThisMachine() {
        return JumpGuard.create().orElseGet(ThreadGuard::new);
    }

    /** The C function that MuJoCo is to give its messages to. */
    long handler();

    /** An error that the function reports is a {@link MujocoException}. */
    long call(MemorySegment function, long first, long second, long third, long fourth);
}
