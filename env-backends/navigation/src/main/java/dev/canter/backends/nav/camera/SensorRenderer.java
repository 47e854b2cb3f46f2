package dev.canter.backends.nav.camera;

import dev.canter.backends.nav.mesh.Bvh;
import dev.canter.backends.nav.mesh.Mesh;

/**
 * Renders the depth and colour images of one camera. It walks the mesh's bounding volume hierarchy from near to far,
 * and skips boxes that are out of view or hidden. Not thread-safe.
 */
public final class SensorRenderer {
    private final ViewTransform view;
    private final DepthBuffer depthBuffer;
    private final ProjectedTriangle projected = new ProjectedTriangle();
    private final PixelShader shader = new PixelShader();
    private final int[] stack = new int[Bvh.MAX_DEPTH];
    private int visited;

    public SensorRenderer(CameraOptics optics) {
        view = new ViewTransform(optics);
        depthBuffer = new DepthBuffer(optics.width(), optics.height());
    }

    /**
     * Rasterises the view of an agent at a position, turned left by {@code yaw} and looking up by {@code tilt}. Call
     * {@link #depth} and {@link #color} for the results.
     */
    public void look(Bvh bvh, double x, double y, double z, double yaw, double tilt) {
        view.moveTo(x, y, z, yaw, tilt);
        depthBuffer.clear();
        visited = 0;
        int count = 0;
        stack[count++] = 0;
        while (count > 0) {
            int node = stack[--count];
            if (!mayBeVisible(bvh, node)) continue;
            int child = bvh.child(node);
            if (child > 0) {
                int nearer = squaredDistance(bvh, child, x, z) <= squaredDistance(bvh, child + 1, x, z) ? 0 : 1;
                stack[count++] = child + 1 - nearer;
                stack[count++] = child + nearer;
                continue;
            }
            for (int i = bvh.rangeStart(node); i < bvh.rangeEnd(node); i++) {
                if (projected.load(view, bvh.mesh(), bvh.triangle(i))) projected.fill(depthBuffer, bvh.triangle(i));
                visited++;
            }
        }
    }

    /** How many triangles the last view had to consider. */
    public int visited() {
        return visited;
    }

    /** Writes the depths along the optical axis, clamped to the limits. Where nothing is hit, the depth is 0. */
    public void depth(float[] out, float min, float max, boolean normalized) {
        float shift = normalized ? min : 0;
        float range = normalized ? max - min : 1;
        float[] nearness = depthBuffer.nearness;
        for (int pixel = 0; pixel < out.length; pixel++) {
            float depth = nearness[pixel] > 0 ? 1 / nearness[pixel] : 0;
            out[pixel] = ((depth < min ? min : depth > max ? max : depth) - shift) / range;
        }
    }

    /** Writes the red, green and blue of each pixel. Where nothing is hit, it is black. */
    public void color(Mesh mesh, byte[] out) {
        shader.paint(view, depthBuffer, mesh, out);
    }

    private static double squaredDistance(Bvh bvh, int node, double x, double z) {
        double across = bvh.center(node, 0) - x;
        double along = bvh.center(node, 2) - z;
        return across * across + along * along;
    }

    /** Tests a node's box against the edges of the view, and then its bounding rectangle against the depth buffer. */
    private boolean mayBeVisible(Bvh bvh, int node) {
        for (int function = 0; function < 4 * ViewTransform.FUNCTIONS; function += 4) {
            if (atCenter(bvh, node, function) + spread(bvh, node, function) < 0) return false;
        }
        double depth = atCenter(bvh, node, ViewTransform.DEPTH);
        double nearest = depth - spread(bvh, node, ViewTransform.DEPTH);
        if (nearest < ViewTransform.NEAR) return true;

        double column = atCenter(bvh, node, ViewTransform.COLUMN);
        double row = atCenter(bvh, node, ViewTransform.ROW);
        double left = Double.MAX_VALUE;
        double top = Double.MAX_VALUE;
        double right = -Double.MAX_VALUE;
        double bottom = -Double.MAX_VALUE;
        for (int corner = 0; corner < 8; corner++) {
            double near = 1 / (depth + cornerOffset(bvh, node, ViewTransform.DEPTH, corner));
            double across = near * (column + cornerOffset(bvh, node, ViewTransform.COLUMN, corner));
            double down = near * (row + cornerOffset(bvh, node, ViewTransform.ROW, corner));
            left = Math.min(left, across);
            right = Math.max(right, across);
            top = Math.min(top, down);
            bottom = Math.max(bottom, down);
        }
        return depthBuffer.wouldShow(left, top, right, bottom, 1 / nearest);
    }

    private double atCenter(Bvh bvh, int node, int function) {
        return view.apply(function, bvh.center(node, 0), bvh.center(node, 1), bvh.center(node, 2));
    }

    /** The most by which a function of the view differs, within a node's box, from its value at the centre. */
    private double spread(Bvh bvh, int node, int function) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) sum += Math.abs(view.slope(function, axis)) * bvh.halfSize(node, axis);
        return sum;
    }

    private double cornerOffset(Bvh bvh, int node, int function, int corner) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            sum += (2 * (corner >> axis & 1) - 1) * view.slope(function, axis) * bvh.halfSize(node, axis);
        }
        return sum;
    }
}
