package dev.canter.env.play;

/** Thrown by {@link PlayWindow#show} after the user has closed the window. A {@link Playback} then ends normally. */
public final class RenderClosedException extends RuntimeException {
    public RenderClosedException() {
        super("the window was closed");
    }
}
