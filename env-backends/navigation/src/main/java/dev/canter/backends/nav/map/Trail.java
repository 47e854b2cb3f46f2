package dev.canter.backends.nav.map;

import dev.canter.backends.nav.floor.Spot;
import dev.canter.env.scene.Point;

/** The poses of an episode so far. A long one keeps every second pose, then every fourth, and always the last. */
public final class Trail {
    private static final int ROOM = 1024;
    private static final int WIDTH = 4;

    private final float[] poses = new float[WIDTH * (ROOM + 1)];
    private int kept;
    private long stride;
    private long steps;
    private long edition;

    public void begin(Spot spot, double yaw) {
        edition++;
        kept = 0;
        stride = 1;
        steps = -1;
        add(spot, yaw);
    }

    public void add(Spot spot, double yaw) {
        if (kept == ROOM) {
            for (int i = 0; i < ROOM / 2; i++) System.arraycopy(poses, 2 * WIDTH * i, poses, WIDTH * i, WIDTH);
            kept = ROOM / 2;
            stride *= 2;
            edition++;
        }
        poses[WIDTH * kept] = (float) spot.x();
        poses[WIDTH * kept + 1] = (float) spot.y();
        poses[WIDTH * kept + 2] = (float) spot.z();
        poses[WIDTH * kept + 3] = (float) yaw;
        if ((++steps & (stride - 1)) == 0) kept++;
    }

    public long steps() {
        return steps;
    }

    /** Changes whenever poses are forgotten. */
    long edition() {
        return edition;
    }

    /** The poses that will stay as they are. One more may follow them. */
    int kept() {
        return kept;
    }

    int last() {
        return steps % stride == 0 ? kept - 1 : kept;
    }

    long step(int pose) {
        return Math.min(pose * stride, steps);
    }

    Point place(int pose) {
        return new Point(poses[WIDTH * pose], poses[WIDTH * pose + 1], poses[WIDTH * pose + 2]);
    }

    double yaw(int pose) {
        return poses[WIDTH * pose + 3];
    }
}
