package dev.canter.env.play;

import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Frame;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Steps an environment in real time and shows it in a window. If drawing is slow, it takes several steps per frame. */
final class WindowLoop {
    /** Frames are drawn at most 60 times a second, and at least 30 times so that the window responds to the mouse. */
    private static final long SHORTEST_FRAME_NANOS = 16_000_000;

    private static final long LONGEST_FRAME_NANOS = 33_000_000;

    /** A slow simulator catches up on at most this much lost time, and steps for at most this long between frames. */
    private static final long MAX_LAG_NANOS = 200_000_000;

    private final Viewfinder view;
    private final PlayWindow window;
    private final LongFunction<Frame> frames;
    private @Nullable FrameKey lastKey;
    private Frame lastFrame = new Frame(1, 1);
    private long index;

    /** All that a frame depends on. The last frame is reused while this stays the same. */
    private record FrameKey(long step, Camera camera, int width, int height) {}

    WindowLoop(Viewfinder view, PlayWindow window, LongFunction<Frame> frames) {
        this.view = view;
        this.window = window;
        this.frames = frames;
    }

    /** Ends after {@code steps} steps, or when the thread is interrupted. */
    <O> void run(O first, UnaryOperator<O> step, long steps) {
        long period = Math.max(1, Math.round(1e9 * view.stepSeconds()));
        O observation = first;
        long taken = 0;
        long nextStepDue = System.nanoTime();
        while (taken < steps && !Thread.currentThread().isInterrupted()) {
            long start = System.nanoTime();
            boolean paused = window.isPaused();
            if (paused) nextStepDue = start;
            nextStepDue += Math.max(0, start - nextStepDue - MAX_LAG_NANOS);
            while (!paused && taken < steps && nextStepDue - start <= 0 && System.nanoTime() - start < MAX_LAG_NANOS) {
                observation = step.apply(observation);
                taken++;
                nextStepDue += period;
            }
            window.show(frameOf(new FrameKey(taken, window.steer(view.camera()), window.width(), window.height())));
            long wait = Math.max(SHORTEST_FRAME_NANOS, Math.min(nextStepDue - start, LONGEST_FRAME_NANOS));
            LockSupport.parkNanos(start + (paused ? LONGEST_FRAME_NANOS : wait) - System.nanoTime());
        }
    }

    private Frame frameOf(FrameKey key) {
        if (key.equals(lastKey)) return lastFrame;
        view.size(key.width, key.height).camera(key.camera);
        lastFrame = frames.apply(index++);
        lastKey = key;
        return lastFrame;
    }
}
