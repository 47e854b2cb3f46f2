package dev.canter.backends.nav.map;

import dev.canter.backends.nav.mesh.Box;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Point;

/** A frame that shows a rectangle of the world from above. Columns follow x, and rows z. */
final class Sheet {
    private final Frame frame;
    private final Box area;
    private final double scale;

    Sheet(int width, int height, Box area) {
        this.area = area;
        frame = new Frame(width, height);
        scale = Math.min(width / (area.maxX() - area.minX()), height / (area.maxZ() - area.minZ()));
    }

    Frame frame() {
        return frame;
    }

    /** The metres in a pixel. */
    double pixel() {
        return 1 / scale;
    }

    double worldX(int column) {
        return area.centerX() + (column + 0.5 - frame.width() / 2.0) / scale;
    }

    double worldZ(int row) {
        return area.centerZ() + (row + 0.5 - frame.height() / 2.0) / scale;
    }

    /** With round ends; the width is in pixels. */
    void line(Point from, Point to, double width, int color) {
        double fromX = column(from);
        double fromY = row(from);
        double byX = column(to) - fromX;
        double byY = row(to) - fromY;
        int right = (int) Math.min(frame.width() - 1, fromX + Math.max(0, byX) + width);
        int bottom = (int) Math.min(frame.height() - 1, fromY + Math.max(0, byY) + width);
        for (int y = (int) Math.max(0, fromY + Math.min(0, byY) - width); y <= bottom; y++) {
            for (int x = (int) Math.max(0, fromX + Math.min(0, byX) - width); x <= right; x++) {
                double along =
                        Math.clamp(((x - fromX) * byX + (y - fromY) * byY) / (byX * byX + byY * byY + 1e-9), 0, 1);
                double gapX = x - fromX - along * byX;
                double gapY = y - fromY - along * byY;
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
        return (at.x() - area.centerX()) * scale + frame.width() / 2.0 - 0.5;
    }

    private double row(Point at) {
        return (at.z() - area.centerZ()) * scale + frame.height() / 2.0 - 0.5;
    }
}
