package dev.canter.backends.mujoco.binding;

/** MuJoCo gave up on a call, in these words. The data that it worked on must be reset. */
public final class MujocoException extends RuntimeException {
    MujocoException(String message) {
        super(message);
    }
}
