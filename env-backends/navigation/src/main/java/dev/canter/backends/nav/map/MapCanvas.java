package dev.canter.backends.nav.map;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Point;

/** Draws lines and squares, given in world coordinates, on an image of an area seen from above. x is to the right. */
final class MapCanvas {
    final Frame frame;
    private final Point center;
    private final double scale;

    MapCanvas(int width, int height, Box area) {
        center = area.center();
        frame = new Frame(width, height);
        scale = Math.min(width / area.width(), height / area.depth());
    }

    double metresPerPixel() {
        return 1 / scale;
    }

    double worldX(int column) {
        return center.x() + (column + 0.5 - frame.width() / 2.0) / scale;
    }

    double worldZ(int row) {
        return center.z() + (row + 0.5 - frame.height() / 2.0) / scale;
    }

    /** Draws a line with round ends. The width is in pixels. */
    void line(Point from, Point to, double width, int color) {
        double fromX = column(from);
        double fromY = row(from);
        double dx = column(to) - fromX;
        double dy = row(to) - fromY;
        int right = (int) Math.min(frame.width() - 1, fromX + Math.max(0, dx) + width);
        int bottom = (int) Math.min(frame.height() - 1, fromY + Math.max(0, dy) + width);
        for (int y = (int) Math.max(0, fromY + Math.min(0, dy) - width); y <= bottom; y++) {
            for (int x = (int) Math.max(0, fromX + Math.min(0, dx) - width); x <= right; x++) {
                double along = Math.clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1);
                double gapX = x - fromX - along * dx;
                double gapY = y - fromY - along * dy;
                if (4 * (gapX * gapX + gapY * gapY) <= width * width) frame.setPixel(x, y, color);
            }
        }
    }

    void square(Point at, double halfSide, int color) {
        int right = (int) Math.min(frame.width() - 1, Math.round(column(at) + halfSide));
        int bottom = (int) Math.min(frame.height() - 1, Math.round(row(at) + halfSide));
        for (int y = Math.clamp(Math.round(row(at) - halfSide), 0, frame.height()); y <= bottom; y++) {
            for (int x = Math.clamp(Math.round(column(at) - halfSide), 0, frame.width()); x <= right; x++) {
                frame.setPixel(x, y, color);
            }
        }
    }

    private double column(Point at) {
        return (at.x() - center.x()) * scale + frame.width() / 2.0 - 0.5;
    }

    private double row(Point at) {
        return (at.z() - center.z()) * scale + frame.height() / 2.0 - 0.5;
    }
}
