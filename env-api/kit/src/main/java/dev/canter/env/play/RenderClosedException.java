package dev.canter.env.play;

/** The user has closed the window. A play loop takes it as its end. */
public final class RenderClosedException extends RuntimeException {
    public RenderClosedException() {
        super("the window was closed");
    }
}
