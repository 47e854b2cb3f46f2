package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.MjModel;
import dev.canter.backends.mujoco.binding.MjSize;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.sim.Quaternions;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Refits the bounding volumes in a randomized copy of a model. MuJoCo computes them only when it compiles, and misses
 * contacts if they are stale. Each body has a tree of boxes in its inertial frame, so a moved centre of mass makes them
 * stale, as does a resized geom.
 */
final class BoundingVolumes {
    /** A box is stored as its centre and then its half sizes. */
    private static final int AABB_WIDTH = 6;

    private final MjModel original;
    private final MjModel model;
    private final boolean[] stale;
    private final double[] geomQuat = new double[4];
    private final double[] inertialQuat = new double[4];
    private final double[] vector = new double[3];
    private final double[] halfSize = new double[3];

    BoundingVolumes(MjModel original, MjModel copy) {
        this.original = original;
        model = copy;
        stale = new boolean[copy.count(MjSize.NBODY)];
    }

    /** The part of {@code bvh_aabb} that holds the bodies' boxes. The far larger trees of meshes never change. */
    MemorySegment bodyBoxes() {
        int from = model.count(MjSize.NBVHSTATIC);
        int to = 0;
        for (int body = 0; body < stale.length; body++) {
            int root = model.integer(ModelArray.BODY_BVHADR, body);
            if (root < 0) continue;
            from = Math.min(from, root);
            to = Math.max(to, root + model.integer(ModelArray.BODY_BVHNUM, body));
        }
        long bytes = AABB_WIDTH * Double.BYTES;
        return model.array(ModelArray.BVH_AABB).asSlice(bytes * from, bytes * Math.max(0, to - from));
    }

    /**
     * Updates the volumes that the copy's parameters have made stale. The copy must start with the original's volumes.
     */
    void refit() {
        for (int body = 0; body < stale.length; body++) {
            stale[body] = differs(ModelArray.BODY_IPOS, body, 3) || differs(ModelArray.BODY_IQUAT, body, 4);
        }
        for (int geom = 0; geom < model.count(MjSize.NGEOM); geom++) {
            if (!differs(ModelArray.GEOM_SIZE, geom, 3)) continue;
            resize(geom);
            stale[model.integer(ModelArray.GEOM_BODYID, geom)] = true;
        }
        for (int body = 0; body < stale.length; body++) {
            int root = model.integer(ModelArray.BODY_BVHADR, body);
            if (stale[body] && root >= 0) fitNode(body, root, root);
        }
    }

    private void resize(int geom) {
        double x = model.number(ModelArray.GEOM_SIZE, 3 * geom);
        double y = model.number(ModelArray.GEOM_SIZE, 3 * geom + 1);
        double z = model.number(ModelArray.GEOM_SIZE, 3 * geom + 2);
        switch (GeomType.of(model, geom)) {
            case SPHERE -> setGeomBounds(geom, x, x, x, x);
            case CAPSULE -> setGeomBounds(geom, x + y, x, x, x + y);
            case CYLINDER -> setGeomBounds(geom, Math.sqrt(x * x + y * y), x, x, y);
            case ELLIPSOID -> setGeomBounds(geom, Math.max(x, Math.max(y, z)), x, y, z);
            case BOX -> setGeomBounds(geom, Math.sqrt(x * x + y * y + z * z), x, y, z);
            // Collisions with these shapes do not use geom_size.
            case PLANE, HEIGHT_FIELD, MESH, DISTANCE_FIELD -> {}
        }
    }

    private void setGeomBounds(int geom, double radius, double x, double y, double z) {
        model.set(ModelArray.GEOM_RBOUND, geom, radius);
        model.set(ModelArray.GEOM_AABB, AABB_WIDTH * geom + 3, x);
        model.set(ModelArray.GEOM_AABB, AABB_WIDTH * geom + 4, y);
        model.set(ModelArray.GEOM_AABB, AABB_WIDTH * geom + 5, z);
    }

    private void fitNode(int body, int root, int node) {
        int geom = model.integer(ModelArray.BVH_NODEID, node);
        if (geom >= 0) {
            fitLeaf(body, node, geom);
            return;
        }
        int left = root + model.integer(ModelArray.BVH_CHILD, 2 * node);
        int right = root + model.integer(ModelArray.BVH_CHILD, 2 * node + 1);
        if (left >= root) fitNode(body, root, left);
        if (right >= root) fitNode(body, root, right);
        // A node may have only one child.
        if (left < root) left = right;
        if (right < root) right = left;
        for (int axis = 0; axis < 3 && left >= root; axis++) {
            double low = Math.min(face(left, axis, -1), face(right, axis, -1));
            double high = Math.max(face(left, axis, 1), face(right, axis, 1));
            model.set(ModelArray.BVH_AABB, AABB_WIDTH * node + axis, (low + high) / 2);
            model.set(ModelArray.BVH_AABB, AABB_WIDTH * node + 3 + axis, (high - low) / 2);
        }
    }

    /** The coordinate of a box's lower face for side -1, and of its upper face for side 1. */
    private double face(int node, int axis, int side) {
        return model.number(ModelArray.BVH_AABB, AABB_WIDTH * node + axis)
                + side * model.number(ModelArray.BVH_AABB, AABB_WIDTH * node + 3 + axis);
    }

    /** Transforms a geom's own box into the body's inertial frame, and sets the node to the box around that. */
    private void fitLeaf(int body, int node, int geom) {
        for (int i = 0; i < 4; i++) {
            geomQuat[i] = model.number(ModelArray.GEOM_QUAT, 4 * geom + i);
            inertialQuat[i] = model.number(ModelArray.BODY_IQUAT, 4 * body + i);
        }
        Arrays.fill(halfSize, 0);
        for (int axis = 0; axis < 3; axis++) {
            Arrays.fill(vector, 0);
            vector[axis] = model.number(ModelArray.GEOM_AABB, AABB_WIDTH * geom + 3 + axis);
            Quaternions.rotate(geomQuat, 0, vector, 0, vector, 0);
            Quaternions.rotateBack(inertialQuat, 0, vector, 0, vector, 0);
            for (int i = 0; i < 3; i++) halfSize[i] += Math.abs(vector[i]);
        }
        for (int i = 0; i < 3; i++) vector[i] = model.number(ModelArray.GEOM_AABB, AABB_WIDTH * geom + i);
        Quaternions.rotate(geomQuat, 0, vector, 0, vector, 0);
        for (int i = 0; i < 3; i++) {
            vector[i] +=
                    model.number(ModelArray.GEOM_POS, 3 * geom + i) - model.number(ModelArray.BODY_IPOS, 3 * body + i);
        }
        Quaternions.rotateBack(inertialQuat, 0, vector, 0, vector, 0);
        for (int i = 0; i < 3; i++) {
            model.set(ModelArray.BVH_AABB, AABB_WIDTH * node + i, vector[i]);
            model.set(ModelArray.BVH_AABB, AABB_WIDTH * node + 3 + i, halfSize[i]);
        }
    }

    private boolean differs(ModelArray array, int row, int width) {
        for (int i = row * width; i < (row + 1) * width; i++) {
            if (model.number(array, i) != original.number(array, i)) return true;
        }
        return false;
    }
}
