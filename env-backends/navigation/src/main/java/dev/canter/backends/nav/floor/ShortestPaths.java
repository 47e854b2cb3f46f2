package dev.canter.backends.nav.floor;

import java.util.Arrays;

/**
 * A set of targets, and the shortest path from each corner of a {@link VisibilityGraph} to the nearest of them. The
 * caller adds targets and {@link Pathfinder#solve} fills in the paths. After that, threads may share it for reading.
 */
public final class ShortestPaths {
    // The values of one corner in the table. They lie together because every step scans all corners.
    static final int X = 0;
    static final int Y = 1;
    static final int Z = 2;
    static final int DISTANCE = 3;
    // The direction to the next waypoint, negated where needed so that the obstacle is always on the same side of it.
    static final int ONWARD_X = 4;
    static final int ONWARD_Z = 5;
    static final int STRIDE = 6;

    double[] table = {};
    /** For each corner, the next waypoint: another corner, or {@code ~t} for target t. */
    int[] next = {};
    /** A compact copy of each target's x and z, which every step scans. */
    float[] targetsXz = {};

    private FloorPoint[] targets = {};
    private int targetCount;

    public void clearTargets() {
        targetCount = 0;
    }

    /** Adds a copy of the position. */
    public void addTarget(FloorPoint target) {
        if (targetCount == targets.length) {
            targets = Arrays.copyOf(targets, 2 * targetCount + 1);
            targetsXz = Arrays.copyOf(targetsXz, 2 * targets.length);
            for (int i = targetCount; i < targets.length; i++) targets[i] = new FloorPoint();
        }
        targetsXz[2 * targetCount] = (float) target.x;
        targetsXz[2 * targetCount + 1] = (float) target.z;
        targets[targetCount++].set(target);
    }

    public int targetCount() {
        return targetCount;
    }

    /** The caller must not change the result. */
    public FloorPoint target(int number) {
        return targets[number];
    }

    double distance(int corner) {
        return table[STRIDE * corner + DISTANCE];
    }

    void set(int corner, double distance, int nextWaypoint) {
        table[STRIDE * corner + DISTANCE] = distance;
        next[corner] = nextWaypoint;
    }
}
