package dev.canter.backends.mujoco.binding;

/** An error or a warning from MuJoCo, with its message. The {@link MjData} involved must be reset before reuse. */
public final class MujocoException extends RuntimeException {
    MujocoException(String message) {
        super(message);
    }
}
