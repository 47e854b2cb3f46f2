package dev.canter.env.play;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plays in a window in real time. If drawing is slow, it takes several steps for a frame. */
final class LiveLoop {
    /** A window is drawn at most 60 times a second, and at least 30 so that it answers the mouse. */
    private static final long SHORTEST_FRAME_NANOS = 16_000_000;

    private static final long LONGEST_FRAME_NANOS = 33_000_000;

    /** A simulator that falls further behind than this is not hurried to make up for it. */
    private static final long PATIENCE_NANOS = 200_000_000;

    private final Viewfinder view;
    private final PlayWindow window;
    private final LongFunction<Frame> frames;
    private @Nullable Shot lastShot;
    private Frame lastFrame = new Frame(1, 1);
    private long index;

    /** All that a picture depends on. While it stays the same, nothing is drawn. */
    private record Shot(long step, Camera camera, int width, int height) {}

    LiveLoop(Viewfinder view, PlayWindow window, LongFunction<Frame> frames) {
        this.view = view;
        this.window = window;
        this.frames = frames;
    }

    /** Ends after so many steps, or when the thread is interrupted. */
    <O> void run(O first, UnaryOperator<O> step, long steps) {
        long period = Math.max(1, Math.round(1e9 * view.stepSeconds()));
        O observation = first;
        long taken = 0;
        long due = System.nanoTime();
        while (taken < steps && !Thread.currentThread().isInterrupted()) {
            long start = System.nanoTime();
            boolean paused = window.isPaused();
            if (paused) due = start;
            due += Math.max(0, start - due - PATIENCE_NANOS);
            while (!paused && taken < steps && due - start <= 0 && System.nanoTime() - start < PATIENCE_NANOS) {
                observation = step.apply(observation);
                taken++;
                due += period;
            }
            window.show(frameOf(new Shot(taken, window.steer(view.camera()), window.width(), window.height())));
            long wait =
                    paused ? LONGEST_FRAME_NANOS : Math.clamp(due - start, SHORTEST_FRAME_NANOS, LONGEST_FRAME_NANOS);
            LockSupport.parkNanos(start + wait - System.nanoTime());
        }
    }

    private Frame frameOf(Shot shot) {
        if (shot.equals(lastShot)) return lastFrame;
        view.size(shot.width, shot.height).camera(shot.camera);
        lastFrame = frames.apply(index++);
        lastShot = shot;
        return lastFrame;
    }
}
