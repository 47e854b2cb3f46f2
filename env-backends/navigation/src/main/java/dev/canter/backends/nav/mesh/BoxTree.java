package dev.canter.backends.nav.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Boxes within boxes around a mesh's triangles, so that a camera or a ray visits few of them. Node 0 is the root, and
 * each node stands for a run of places in the tree's own order of the triangles.
 */
public final class BoxTree {
    /** No path from the root is longer, as each split leaves at least an eighth on either side. */
    public static final int MAX_DEPTH = 160;

    private static final int LEAF = 12;

    private final Mesh mesh;
    private final int[] order;
    /** For each node, the centre and then the half sizes. */
    private float[] boxes = new float[6 * 64];
    /** For each node, its first place, the end of its places, and its first child or 0. */
    private int[] spans = new int[3 * 64];

    private int nodes = 1;

    public BoxTree(Mesh mesh) {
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
        spans = Arrays.copyOf(spans, 3 * nodes);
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

    /** The first of two children that follow each other, or 0 for a leaf. */
    public int child(int node) {
        return spans[3 * node + 2];
    }

    public int firstPlace(int node) {
        return spans[3 * node];
    }

    public int endPlace(int node) {
        return spans[3 * node + 1];
    }

    public int triangle(int place) {
        return order[place];
    }

    private void build(int node, int from, int to, float[] extents) {
        spans[3 * node] = from;
        spans[3 * node + 1] = to;
        float[] all = {1e30f, 1e30f, 1e30f, -1e30f, -1e30f, -1e30f};
        float[] middles = all.clone();
        for (int place = from; place < to; place++) {
            for (int axis = 0; axis < 3; axis++) {
                float low = extents[6 * place + axis];
                float high = extents[6 * place + 3 + axis];
                all[axis] = Math.min(all[axis], low);
                all[3 + axis] = Math.max(all[3 + axis], high);
                middles[axis] = Math.min(middles[axis], low + high);
                middles[3 + axis] = Math.max(middles[3 + axis], low + high);
            }
        }
        int widest = 0;
        for (int axis = 0; axis < 3; axis++) {
            float center = (all[axis] + all[3 + axis]) / 2;
            boxes[6 * node + axis] = center;
            boxes[6 * node + 3 + axis] = all[3 + axis] - center + 4 * Math.ulp(Math.abs(center) + 1);
            if (middles[3 + axis] - middles[axis] > middles[3 + widest] - middles[widest]) widest = axis;
        }
        if (to - from <= LEAF) return;

        int cut = partition(from, to, widest, (middles[widest] + middles[3 + widest]) / 2, extents);
        int least = Math.ceilDiv(to - from, 8);
        cut = Math.clamp(cut, from + least, to - least);
        int child = nodes;
        nodes += 2;
        if (3 * nodes > spans.length) {
            boxes = Arrays.copyOf(boxes, 12 * nodes);
            spans = Arrays.copyOf(spans, 6 * nodes);
        }
        spans[3 * node + 2] = child;
        build(child, from, cut, extents);
        build(child + 1, cut, to, extents);
    }

    /** Moves the triangles whose doubled middle is below {@code limit} to the front, and returns where they end. */
    private int partition(int from, int to, int axis, float limit, float[] extents) {
        int cut = from;
        for (int place = from; place < to; place++) {
            if (extents[6 * place + axis] + extents[6 * place + 3 + axis] >= limit) continue;
            int triangle = order[place];
            order[place] = order[cut];
            order[cut] = triangle;
            for (int part = 0; part < 6; part++) {
                float moved = extents[6 * place + part];
                extents[6 * place + part] = extents[6 * cut + part];
                extents[6 * cut + part] = moved;
            }
            cut++;
        }
        return cut;
    }
}
