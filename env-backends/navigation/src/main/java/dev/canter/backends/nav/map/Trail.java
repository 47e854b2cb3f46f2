package dev.canter.backends.nav.map;

import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.env.scene.Point;

/**
 * The agent's poses in the current episode, for the map. Its memory is fixed: when it is full, it drops every second
 * pose and records half as often. The latest pose is always there.
 */
public final class Trail {
    private static final int CAPACITY = 1024;
    private static final int POSE_SIZE = 4;

    private final float[] poses = new float[POSE_SIZE * (CAPACITY + 1)];
    private int fixedPoses;
    private long stride;
    private long steps;
    private long version;

    public void begin(FloorPoint position, double yaw) {
        version++;
        fixedPoses = 0;
        stride = 1;
        steps = -1;
        add(position, yaw);
    }

    public void add(FloorPoint position, double yaw) {
        if (fixedPoses == CAPACITY) {
            for (int i = 0; i < CAPACITY / 2; i++) {
                System.arraycopy(poses, 2 * POSE_SIZE * i, poses, POSE_SIZE * i, POSE_SIZE);
            }
            fixedPoses = CAPACITY / 2;
            stride *= 2;
            version++;
        }
        poses[POSE_SIZE * fixedPoses] = (float) position.x();
        poses[POSE_SIZE * fixedPoses + 1] = (float) position.y();
        poses[POSE_SIZE * fixedPoses + 2] = (float) position.z();
        poses[POSE_SIZE * fixedPoses + 3] = (float) yaw;
        if ((++steps & (stride - 1)) == 0) fixedPoses++;
    }

    public long steps() {
        return steps;
    }

    /** Changes whenever poses are dropped, so that the map knows to recompute its fog of war. */
    long version() {
        return version;
    }

    /** The number of poses that later steps will not overwrite. The latest pose may follow them. */
    int fixedPoses() {
        return fixedPoses;
    }

    /** The index of the latest pose. */
    int last() {
        return steps % stride == 0 ? fixedPoses - 1 : fixedPoses;
    }

    long step(int pose) {
        return Math.min(pose * stride, steps);
    }

    Point position(int pose) {
        return new Point(poses[POSE_SIZE * pose], poses[POSE_SIZE * pose + 1], poses[POSE_SIZE * pose + 2]);
    }

    double yaw(int pose) {
        return poses[POSE_SIZE * pose + 3];
    }
}
