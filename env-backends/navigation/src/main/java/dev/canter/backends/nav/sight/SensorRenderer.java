package dev.canter.backends.nav.sight;

import dev.canter.backends.nav.mesh.BoxTree;
import dev.canter.backends.nav.mesh.Mesh;

/** Renders depth and colour. It goes from near to far, and skips boxes that are out of view or hidden. */
public final class SensorRenderer {
    private final Viewpoint view;
    private final DepthBuffer film;
    private final Facet facet = new Facet();
    private final Colorist colorist = new Colorist();
    private final int[] pending = new int[BoxTree.MAX_DEPTH];
    private int visited;

    public SensorRenderer(Optics optics) {
        view = new Viewpoint(optics);
        film = new DepthBuffer(optics.width(), optics.height());
    }

    /**
     * Takes a picture for an agent that stands at a point, turned left by {@code yaw} and looking up by {@code tilt}.
     */
    public void look(BoxTree tree, double x, double y, double z, double yaw, double tilt) {
        view.moveTo(x, y, z, yaw, tilt);
        film.clear();
        visited = 0;
        int count = 0;
        pending[count++] = 0;
        while (count > 0) {
            int node = pending[--count];
            if (!mayShow(tree, node)) continue;
            int child = tree.child(node);
            if (child > 0) {
                int nearer = gap(tree, child, x, z) <= gap(tree, child + 1, x, z) ? 0 : 1;
                pending[count++] = child + 1 - nearer;
                pending[count++] = child + nearer;
                continue;
            }
            for (int place = tree.firstPlace(node); place < tree.endPlace(node); place++) {
                if (facet.load(view, tree.mesh(), tree.triangle(place))) facet.fill(film, tree.triangle(place));
                visited++;
            }
        }
    }

    /** How many triangles the last picture had to consider. */
    public int visited() {
        return visited;
    }

    /** The last picture's distances along the optical axis, within the limits. Nothing at all counts as 0. */
    public void depth(float[] out, float least, float most, boolean normalized) {
        float shift = normalized ? least : 0;
        float range = normalized ? most - least : 1;
        float[] nearness = film.nearness;
        for (int pixel = 0; pixel < out.length; pixel++) {
            float depth = nearness[pixel] > 0 ? 1 / nearness[pixel] : 0;
            out[pixel] = ((depth < least ? least : depth > most ? most : depth) - shift) / range;
        }
    }

    /** The last picture's red, green and blue. Nothing at all is black. */
    public void color(Mesh mesh, byte[] out) {
        colorist.paint(view, film, mesh, out);
    }

    private static double gap(BoxTree tree, int node, double x, double z) {
        double across = tree.center(node, 0) - x;
        double along = tree.center(node, 2) - z;
        return across * across + along * along;
    }

    private boolean mayShow(BoxTree tree, int node) {
        for (int function = 0; function < 4 * Viewpoint.FUNCTIONS; function += 4) {
            if (middle(tree, node, function) + spread(tree, node, function) < 0) return false;
        }
        double depth = middle(tree, node, Viewpoint.DEPTH);
        double nearest = depth - spread(tree, node, Viewpoint.DEPTH);
        if (nearest < Viewpoint.NEAR) return true;

        double column = middle(tree, node, Viewpoint.COLUMN);
        double row = middle(tree, node, Viewpoint.ROW);
        double left = Double.MAX_VALUE;
        double top = Double.MAX_VALUE;
        double right = -Double.MAX_VALUE;
        double bottom = -Double.MAX_VALUE;
        for (int corner = 0; corner < 8; corner++) {
            double near = 1 / (depth + toCorner(tree, node, Viewpoint.DEPTH, corner));
            double across = near * (column + toCorner(tree, node, Viewpoint.COLUMN, corner));
            double down = near * (row + toCorner(tree, node, Viewpoint.ROW, corner));
            left = Math.min(left, across);
            right = Math.max(right, across);
            top = Math.min(top, down);
            bottom = Math.max(bottom, down);
        }
        return film.wouldShow(left, top, right, bottom, 1 / nearest);
    }

    private double middle(BoxTree tree, int node, int function) {
        return view.apply(function, tree.center(node, 0), tree.center(node, 1), tree.center(node, 2));
    }

    private double spread(BoxTree tree, int node, int function) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) sum += Math.abs(view.slope(function, axis)) * tree.halfSize(node, axis);
        return sum;
    }

    private double toCorner(BoxTree tree, int node, int function, int corner) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            sum += (2 * (corner >> axis & 1) - 1) * view.slope(function, axis) * tree.halfSize(node, axis);
        }
        return sum;
    }
}
