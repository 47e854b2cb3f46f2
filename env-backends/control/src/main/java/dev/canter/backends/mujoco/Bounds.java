package dev.canter.backends.mujoco;

import dev.canter.backends.mujoco.binding.Count;
import dev.canter.backends.mujoco.binding.Model;
import dev.canter.backends.mujoco.binding.ModelArray;
import dev.canter.env.sim.Quaternions;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Refits the bounding volumes of a model's copy, which MuJoCo computes only when it compiles. A body's tree of boxes
 * lies in its inertial frame, so a moved centre of mass spoils it as a resized geom does: contacts would be missed.
 */
final class Bounds {
    private static final int BOX = 6;

    private final Model original;
    private final Model model;
    private final boolean[] stale;
    private final double[] geomTurn = new double[4];
    private final double[] inertialTurn = new double[4];
    private final double[] vector = new double[3];
    private final double[] half = new double[3];

    Bounds(Model original, Model copy) {
        this.original = original;
        model = copy;
        stale = new boolean[copy.count(Count.NBODY)];
    }

    /** The boxes of all bodies, without the many of meshes. */
    MemorySegment ofBodies() {
        int from = model.count(Count.NBVHSTATIC);
        int to = 0;
        for (int body = 0; body < stale.length; body++) {
            int root = model.integer(ModelArray.BODY_BVHADR, body);
            if (root < 0) continue;
            from = Math.min(from, root);
            to = Math.max(to, root + model.integer(ModelArray.BODY_BVHNUM, body));
        }
        long bytes = BOX * Double.BYTES;
        return model.array(ModelArray.BVH_AABB).asSlice(bytes * from, bytes * Math.max(0, to - from));
    }

    /** Starts from the original's volumes, and changes those that no longer hold. */
    void refit() {
        for (int body = 0; body < stale.length; body++) {
            stale[body] = differs(ModelArray.BODY_IPOS, body, 3) || differs(ModelArray.BODY_IQUAT, body, 4);
        }
        for (int geom = 0; geom < model.count(Count.NGEOM); geom++) {
            if (!differs(ModelArray.GEOM_SIZE, geom, 3)) continue;
            resize(geom);
            stale[model.integer(ModelArray.GEOM_BODYID, geom)] = true;
        }
        for (int body = 0; body < stale.length; body++) {
            int root = model.integer(ModelArray.BODY_BVHADR, body);
            if (stale[body] && root >= 0) fit(body, root, root);
        }
    }

    private void resize(int geom) {
        double x = model.number(ModelArray.GEOM_SIZE, 3 * geom);
        double y = model.number(ModelArray.GEOM_SIZE, 3 * geom + 1);
        double z = model.number(ModelArray.GEOM_SIZE, 3 * geom + 2);
        switch (GeomType.of(model, geom)) {
            case SPHERE -> enclose(geom, x, x, x, x);
            case CAPSULE -> enclose(geom, x + y, x, x, x + y);
            case CYLINDER -> enclose(geom, Math.sqrt(x * x + y * y), x, x, y);
            case ELLIPSOID -> enclose(geom, Math.max(x, Math.max(y, z)), x, y, z);
            case BOX -> enclose(geom, Math.sqrt(x * x + y * y + z * z), x, y, z);
            // Their sizes play no part in collisions.
            case PLANE, HEIGHT_FIELD, MESH, DISTANCE_FIELD -> {}
        }
    }

    private void enclose(int geom, double radius, double x, double y, double z) {
        model.set(ModelArray.GEOM_RBOUND, geom, radius);
        model.set(ModelArray.GEOM_AABB, BOX * geom + 3, x);
        model.set(ModelArray.GEOM_AABB, BOX * geom + 4, y);
        model.set(ModelArray.GEOM_AABB, BOX * geom + 5, z);
    }

    private void fit(int body, int root, int node) {
        int geom = model.integer(ModelArray.BVH_NODEID, node);
        if (geom >= 0) {
            fitLeaf(body, node, geom);
            return;
        }
        int left = root + model.integer(ModelArray.BVH_CHILD, 2 * node);
        int right = root + model.integer(ModelArray.BVH_CHILD, 2 * node + 1);
        if (left >= root) fit(body, root, left);
        if (right >= root) fit(body, root, right);
        // A node may have only one child.
        if (left < root) left = right;
        if (right < root) right = left;
        for (int axis = 0; axis < 3 && left >= root; axis++) {
            double low = Math.min(face(left, axis, -1), face(right, axis, -1));
            double high = Math.max(face(left, axis, 1), face(right, axis, 1));
            model.set(ModelArray.BVH_AABB, BOX * node + axis, (low + high) / 2);
            model.set(ModelArray.BVH_AABB, BOX * node + 3 + axis, (high - low) / 2);
        }
    }

    private double face(int node, int axis, int side) {
        return model.number(ModelArray.BVH_AABB, BOX * node + axis)
                + side * model.number(ModelArray.BVH_AABB, BOX * node + 3 + axis);
    }

    private void fitLeaf(int body, int node, int geom) {
        for (int i = 0; i < 4; i++) {
            geomTurn[i] = model.number(ModelArray.GEOM_QUAT, 4 * geom + i);
            inertialTurn[i] = model.number(ModelArray.BODY_IQUAT, 4 * body + i);
        }
        Arrays.fill(half, 0);
        for (int axis = 0; axis < 3; axis++) {
            Arrays.fill(vector, 0);
            vector[axis] = model.number(ModelArray.GEOM_AABB, BOX * geom + 3 + axis);
            Quaternions.rotate(geomTurn, 0, vector, 0, vector, 0);
            Quaternions.rotateBack(inertialTurn, 0, vector, 0, vector, 0);
            for (int i = 0; i < 3; i++) half[i] += Math.abs(vector[i]);
        }
        for (int i = 0; i < 3; i++) vector[i] = model.number(ModelArray.GEOM_AABB, BOX * geom + i);
        Quaternions.rotate(geomTurn, 0, vector, 0, vector, 0);
        for (int i = 0; i < 3; i++) {
            vector[i] +=
                    model.number(ModelArray.GEOM_POS, 3 * geom + i) - model.number(ModelArray.BODY_IPOS, 3 * body + i);
        }
        Quaternions.rotateBack(inertialTurn, 0, vector, 0, vector, 0);
        for (int i = 0; i < 3; i++) {
            model.set(ModelArray.BVH_AABB, BOX * node + i, vector[i]);
            model.set(ModelArray.BVH_AABB, BOX * node + 3 + i, half[i]);
        }
    }

    private boolean differs(ModelArray array, int row, int width) {
        for (int i = row * width; i < (row + 1) * width; i++) {
            if (model.number(array, i) != original.number(array, i)) return true;
        }
        return false;
    }
}
