package dev.canter.backends.nav.camera;

import dev.canter.backends.nav.mesh.Mesh;

/**
 * Rasterises one triangle in homogeneous coordinates. Each corner's barycentric weight, divided by the depth, is linear
 * in a pixel's column and row even if a corner is behind the camera, so no clipping is needed.
 */
final class ProjectedTriangle {
    /** For each corner: its column times its depth, its row times its depth, and its depth. */
    private final double[] projected = new double[9];
    /** For each corner, a, b and c such that {@code (a * column + b * row + c) / determinant} is weight over depth. */
    private final double[] edges = new double[9];

    private double determinant;

    /** Projects a triangle. Returns false if it is seen edge-on, or from behind without being double-sided. */
    boolean load(ViewTransform view, Mesh mesh, int triangle) {
        float[] positions = mesh.positions();
        for (int corner = 0; corner < 3; corner++) {
            int at = 3 * mesh.corners()[3 * triangle + corner];
            for (int i = 0; i < 3; i++) {
                projected[3 * corner + i] = view.apply(4 * i, positions[at], positions[at + 1], positions[at + 2]);
            }
        }
        cross(0, 3, 6);
        double signed = projected[0] * edges[0] + projected[1] * edges[1] + projected[2] * edges[2];
        if (signed == 0 || (signed > 0 && !mesh.material(triangle).doubleSided())) return false;
        cross(3, 6, 0);
        cross(6, 0, 3);
        if (signed < 0) {
            for (int i = 0; i < edges.length; i++) edges[i] = -edges[i];
        }
        determinant = Math.abs(signed);
        return true;
    }

    /** A corner's barycentric weight at a pixel, up to a factor that all three corners share. */
    double weight(int corner, int column, int row) {
        return edges[3 * corner] * column + edges[3 * corner + 1] * row + edges[3 * corner + 2];
    }

    /** Draws the loaded triangle wherever it is nearer than what the buffer holds. */
    void fill(DepthBuffer depthBuffer, int triangle) {
        double top = 0;
        double bottom = depthBuffer.height - 1;
        if (projected[2] > ViewTransform.NEAR
                && projected[5] > ViewTransform.NEAR
                && projected[8] > ViewTransform.NEAR) {
            double a = projected[1] / projected[2];
            double b = projected[4] / projected[5];
            double c = projected[7] / projected[8];
            top = Math.max(top, Math.ceil(Math.min(a, Math.min(b, c)) - 1e-6));
            bottom = Math.min(bottom, Math.floor(Math.max(a, Math.max(b, c)) + 1e-6));
        }
        if (top > bottom || isOutsideView(depthBuffer.width - 1)) return;
        double perColumn = (edges[0] + edges[3] + edges[6]) / determinant;
        double perRow = (edges[1] + edges[4] + edges[7]) / determinant;
        double atOrigin = (edges[2] + edges[5] + edges[8]) / determinant;
        double first = -1 / edges[0];
        double second = -1 / edges[3];
        double third = -1 / edges[6];
        for (int row = (int) top; row <= bottom; row++) {
            double left = 0;
            double right = depthBuffer.width - 1;
            for (int at = 0; at < 9; at += 3) {
                double value = edges[at + 1] * row + edges[at + 2];
                // Two triangles compute identical bits for an edge that they share, so no pixel falls between them.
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
                depthBuffer.draw(row, (int) Math.ceil(left), (int) right, perRow * row + atOrigin, perColumn, triangle);
            }
        }
    }

    /** Whether the whole triangle is left of the image, right of it, or behind the camera. */
    private boolean isOutsideView(int lastColumn) {
        return (projected[0] < 0 && projected[3] < 0 && projected[6] < 0)
                || (projected[0] > lastColumn * projected[2]
                        && projected[3] > lastColumn * projected[5]
                        && projected[6] > lastColumn * projected[8])
                || (projected[2] < 0 && projected[5] < 0 && projected[8] < 0);
    }

    private void cross(int into, int one, int other) {
        edges[into] = projected[one + 1] * projected[other + 2] - projected[one + 2] * projected[other + 1];
        edges[into + 1] = projected[one + 2] * projected[other] - projected[one] * projected[other + 2];
        edges[into + 2] = projected[one] * projected[other + 1] - projected[one + 1] * projected[other];
    }
}
