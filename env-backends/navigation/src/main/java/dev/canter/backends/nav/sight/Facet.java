package dev.canter.backends.nav.sight;

import dev.canter.backends.nav.mesh.Mesh;

/**
 * One triangle as a camera sees it. Each corner's weight over the depth is linear in a pixel's column and row, even if
 * a corner is behind the camera, so nothing needs clipping.
 */
final class Facet {
    /** For each corner its column, row and depth, not yet divided. */
    private final double[] seen = new double[9];
    /** For each corner the factors of the column, the row and 1 in its weight, times {@link #volume}. */
    private final double[] edges = new double[9];

    private double volume;

    /** Returns false if it turns its back or its edge to the camera. */
    boolean load(Viewpoint view, Mesh mesh, int triangle) {
        float[] positions = mesh.positions();
        for (int corner = 0; corner < 3; corner++) {
            int at = 3 * mesh.corners()[3 * triangle + corner];
            for (int i = 0; i < 3; i++) {
                seen[3 * corner + i] = view.apply(4 * i, positions[at], positions[at + 1], positions[at + 2]);
            }
        }
        cross(0, 3, 6);
        double signed = seen[0] * edges[0] + seen[1] * edges[1] + seen[2] * edges[2];
        if (signed == 0 || (signed > 0 && !mesh.material(triangle).doubleSided())) return false;
        cross(3, 6, 0);
        cross(6, 0, 3);
        if (signed < 0) {
            for (int i = 0; i < edges.length; i++) edges[i] = -edges[i];
        }
        volume = Math.abs(signed);
        return true;
    }

    /** In proportion to the share that a corner has in a pixel. */
    double weight(int corner, int column, int row) {
        return edges[3 * corner] * column + edges[3 * corner + 1] * row + edges[3 * corner + 2];
    }

    /** Draws it where it is nearer than what is there. */
    void fill(DepthBuffer film, int triangle) {
        double top = 0;
        double bottom = film.height - 1;
        if (seen[2] > Viewpoint.NEAR && seen[5] > Viewpoint.NEAR && seen[8] > Viewpoint.NEAR) {
            double a = seen[1] / seen[2];
            double b = seen[4] / seen[5];
            double c = seen[7] / seen[8];
            top = Math.max(top, Math.ceil(Math.min(a, Math.min(b, c)) - 1e-6));
            bottom = Math.min(bottom, Math.floor(Math.max(a, Math.max(b, c)) + 1e-6));
        }
        if (top > bottom || isBeside(film.width - 1)) return;
        double perColumn = (edges[0] + edges[3] + edges[6]) / volume;
        double perRow = (edges[1] + edges[4] + edges[7]) / volume;
        double atOrigin = (edges[2] + edges[5] + edges[8]) / volume;
        double first = -1 / edges[0];
        double second = -1 / edges[3];
        double third = -1 / edges[6];
        for (int row = (int) top; row <= bottom; row++) {
            double left = 0;
            double right = film.width - 1;
            for (int at = 0; at < 9; at += 3) {
                double value = edges[at + 1] * row + edges[at + 2];
                // Two triangles work out the same bits for the edge that they share, so no pixel falls between them.
                double crossing = value * (at == 0 ? first : at == 3 ? second : third);
                if (edges[at] > 0) {
                    if (crossing > left) left = crossing;
                } else if (edges[at] < 0) {
                    if (crossing < right) right = crossing;
                } else if (value < 0) {
                    right = -1;
                }
            }
            if (left <= right) {
                film.draw(row, (int) Math.ceil(left), (int) right, perRow * row + atOrigin, perColumn, triangle);
            }
        }
    }

    private boolean isBeside(int lastColumn) {
        return (seen[0] < 0 && seen[3] < 0 && seen[6] < 0)
                || (seen[0] > lastColumn * seen[2] && seen[3] > lastColumn * seen[5] && seen[6] > lastColumn * seen[8])
                || (seen[2] < 0 && seen[5] < 0 && seen[8] < 0);
    }

    private void cross(int into, int one, int other) {
        edges[into] = seen[one + 1] * seen[other + 2] - seen[one + 2] * seen[other + 1];
        edges[into + 1] = seen[one + 2] * seen[other] - seen[one] * seen[other + 2];
        edges[into + 2] = seen[one] * seen[other + 1] - seen[one + 1] * seen[other];
    }
}
