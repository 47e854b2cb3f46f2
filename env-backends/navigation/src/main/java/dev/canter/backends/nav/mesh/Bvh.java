package dev.canter.backends.nav.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A bounding volume hierarchy of a mesh's triangles, with which a camera or a ray visits only a few of them. Node 0 is
 * the root. The tree keeps the triangles in an order of its own, in which each node covers one range.
 */
public final class Bvh {
    /** A bound on the depth, which holds because each split leaves at least an eighth on either side. */
    public static final int MAX_DEPTH = 160;

    private static final int MAX_LEAF_SIZE = 12;

    private final Mesh mesh;
    private final int[] order;
    /** For each node, the centre and then the half sizes. */
    private float[] boxes = new float[6 * 64];
    /** For each node, the start and end of its range in {@link #order}, and its first child or 0. */
    private int[] ranges = new int[3 * 64];

    private int nodes = 1;

    public Bvh(Mesh mesh) {
        this.mesh = mesh;
        order = IntStream.range(0, mesh.triangles()).toArray();
        float[] extents = new float[6 * order.length];
        for (int triangle = 0; triangle < order.length; triangle++) {
            for (int axis = 0; axis < 3; axis++) {
                float a = mesh.at(triangle, 0, axis);
                float b = mesh.at(triangle, 1, axis);
                float c = mesh.at(triangle, 2, axis);
                extents[6 * triangle + axis] = Math.min(a, Math.min(b, c));
                extents[6 * triangle + 3 + axis] = Math.max(a, Math.max(b, c));
            }
        }
        build(0, 0, order.length, extents);
        boxes = Arrays.copyOf(boxes, 6 * nodes);
        ranges = Arrays.copyOf(ranges, 3 * nodes);
    }

    public Mesh mesh() {
        return mesh;
    }

    public float center(int node, int axis) {
        return boxes[6 * node + axis];
    }

    public float halfSize(int node, int axis) {
        return boxes[6 * node + 3 + axis];
    }

    /** The first child, or 0 for a leaf. The second child has the next number. */
    public int child(int node) {
        return ranges[3 * node + 2];
    }

    public int rangeStart(int node) {
        return ranges[3 * node];
    }

    public int rangeEnd(int node) {
        return ranges[3 * node + 1];
    }

    /** The mesh's triangle at an index of the tree's order. */
    public int triangle(int index) {
        return order[index];
    }

    /** Splits a range at the middle of its widest axis. {@code extents} has each triangle's minima, then its maxima. */
    private void build(int node, int from, int to, float[] extents) {
        ranges[3 * node] = from;
        ranges[3 * node + 1] = to;
        float[] bounds = {1e30f, 1e30f, 1e30f, -1e30f, -1e30f, -1e30f};
        float[] centerBounds = bounds.clone();
        for (int index = from; index < to; index++) {
            for (int axis = 0; axis < 3; axis++) {
                float low = extents[6 * index + axis];
                float high = extents[6 * index + 3 + axis];
                bounds[axis] = Math.min(bounds[axis], low);
                bounds[3 + axis] = Math.max(bounds[3 + axis], high);
                centerBounds[axis] = Math.min(centerBounds[axis], low + high);
                centerBounds[3 + axis] = Math.max(centerBounds[3 + axis], low + high);
            }
        }
        int widest = 0;
        for (int axis = 0; axis < 3; axis++) {
            float center = (bounds[axis] + bounds[3 + axis]) / 2;
            boxes[6 * node + axis] = center;
            boxes[6 * node + 3 + axis] = bounds[3 + axis] - center + 4 * Math.ulp(Math.abs(center) + 1);
            if (centerBounds[3 + axis] - centerBounds[axis] > centerBounds[3 + widest] - centerBounds[widest]) {
                widest = axis;
            }
        }
        if (to - from <= MAX_LEAF_SIZE) return;

        int cut = partition(from, to, widest, (centerBounds[widest] + centerBounds[3 + widest]) / 2, extents);
        int minChildSize = Math.ceilDiv(to - from, 8);
        cut = Math.clamp(cut, from + minChildSize, to - minChildSize);
        int child = nodes;
        nodes += 2;
        if (3 * nodes > ranges.length) {
            boxes = Arrays.copyOf(boxes, 12 * nodes);
            ranges = Arrays.copyOf(ranges, 6 * nodes);
        }
        ranges[3 * node + 2] = child;
        build(child, from, cut, extents);
        build(child + 1, cut, to, extents);
    }

    /** Moves the triangles whose minimum plus maximum is below {@code limit} to the front. Returns where they end. */
    private int partition(int from, int to, int axis, float limit, float[] extents) {
        int cut = from;
        for (int index = from; index < to; index++) {
            if (extents[6 * index + axis] + extents[6 * index + 3 + axis] >= limit) continue;
            int triangle = order[index];
            order[index] = order[cut];
            order[cut] = triangle;
            for (int part = 0; part < 6; part++) {
                float moved = extents[6 * index + part];
                extents[6 * index + part] = extents[6 * cut + part];
                extents[6 * cut + part] = moved;
            }
            cut++;
        }
        return cut;
    }
}
