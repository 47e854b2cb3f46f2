package dev.canter.backends.nav.floor;

import java.util.Arrays;

/**
 * For each corner of a floor, the shortest walk to the nearest of some targets. A {@link Pathfinder} fills it, and may
 * do so again; once filled, any number may read it.
 */
public final class Routes {
    /** The values of a corner in {@link #table}. Every step scans them all, so they lie together. */
    static final int X = 0;

    static final int Y = 1;
    static final int Z = 2;
    static final int LEFT = 3;
    /** The way on from the corner, reversed where needed so that the obstacle is always on the same side of it. */
    static final int ON_X = 4;

    static final int ON_Z = 5;
    static final int WIDTH = 6;

    Spot[] targets = {};
    /** Their x and z, which every step scans. */
    float[] plans = {};

    int targetCount;
    double[] table = {};
    /** For each corner the next one, or the complement of a target's number. */
    int[] next = {};

    /** Forgets the targets. */
    public void clear() {
        targetCount = 0;
    }

    public void add(Spot target) {
        if (targetCount == targets.length) {
            targets = Arrays.copyOf(targets, 2 * targetCount + 1);
            plans = Arrays.copyOf(plans, 2 * targets.length);
            for (int i = targetCount; i < targets.length; i++) targets[i] = new Spot();
        }
        plans[2 * targetCount] = (float) target.x;
        plans[2 * targetCount + 1] = (float) target.z;
        targets[targetCount++].set(target);
    }

    public int targetCount() {
        return targetCount;
    }

    /** It must not be changed. */
    public Spot target(int number) {
        return targets[number];
    }
}
