package dev.canter.backends.render;

import dev.canter.backends.raster.Barycentric;
import dev.canter.backends.raster.Projection;
import dev.canter.backends.raster.Tile;
import dev.canter.env.scene.Frame;
import java.util.Arrays;

/** One thread's work space. A pixel has four samples, but each triangle in it is shaded once. */
final class TilePainter {
    /** A turned square, so that edges near the horizontal or the vertical get four levels too. */
    private final Tile[] samples = {
        new Tile(0.375, 0.125), new Tile(0.875, 0.375), new Tile(0.125, 0.625), new Tile(0.625, 0.875)
    };

    private final Tile centered = new Tile(0.5, 0.5);
    private final float[] colors = new float[3 * Tile.SIZE * Tile.SIZE];
    private final Barycentric weights = new Barycentric();
    private final Light light = new Light();

    /** A spare tile with its samples in the middle. */
    Tile centered() {
        return centered;
    }

    void paint(Projection projection, int tile, Geometry geometry, Lighting lighting, Frame frame) {
        int glass = geometry.firstPart(Part.Role.GLASS);
        for (Tile sample : samples) {
            sample.moveTo(projection, tile);
            sample.draw(projection, 0, geometry.firstTriangle(glass));
        }
        Arrays.fill(colors, 0);
        for (int row = 0; row < samples[0].height(); row++) shadeOpaque(geometry, lighting, row);
        for (int part = glass; part < geometry.parts(); part++) {
            int from = geometry.firstTriangle(part);
            int to = geometry.firstTriangle(part + 1);
            if (!projection.touches(tile, from, to)) continue;
            for (Tile sample : samples) {
                sample.forgetHits();
                sample.draw(projection, from, to);
            }
            for (int row = 0; row < samples[0].height(); row++) blendGlass(geometry, lighting, row);
        }
        for (int row = 0; row < samples[0].height(); row++) store(frame, row);
    }

    private void shadeOpaque(Geometry geometry, Lighting lighting, int row) {
        for (int column = 0; column < samples[0].width(); column++) {
            int at = row * Tile.SIZE + column;
            for (int left = 0b1111; left != 0; ) {
                Tile sample = samples[Integer.numberOfTrailingZeros(left)];
                int same = samplesThatHit(sample.hits()[at], at);
                left &= ~same;
                shade(geometry, lighting, sample, column, row);
                blend(at, 1, Integer.bitCount(same) / 4f);
            }
        }
    }

    private void blendGlass(Geometry geometry, Lighting lighting, int row) {
        for (int column = 0; column < samples[0].width(); column++) {
            int at = row * Tile.SIZE + column;
            int covered = 0b1111 & ~samplesThatHit(Tile.NOTHING, at);
            if (covered == 0) continue;
            Tile sample = samples[Integer.numberOfTrailingZeros(covered)];
            shade(geometry, lighting, sample, column, row);
            double clear = 1 - geometry.owner(sample.hits()[at]).color().alpha();
            // Only fronts are drawn, so each stands for the back too.
            float share = (float) (1 - clear * clear) * Integer.bitCount(covered) / 4;
            blend(at, 1 - share, share);
        }
    }

    /** As a bit for each. */
    private int samplesThatHit(int triangle, int at) {
        return (samples[0].hits()[at] == triangle ? 1 : 0)
                | (samples[1].hits()[at] == triangle ? 2 : 0)
                | (samples[2].hits()[at] == triangle ? 4 : 0)
                | (samples[3].hits()[at] == triangle ? 8 : 0);
    }

    private void shade(Geometry geometry, Lighting lighting, Tile sample, int column, int row) {
        int triangle = sample.hits()[row * Tile.SIZE + column];
        double depth = 1 / sample.nearness()[row * Tile.SIZE + column];
        if (triangle == Tile.NOTHING) {
            lighting.sky(sample.x(column), sample.y(row), light);
        } else if (geometry.owner(triangle).role() == Part.Role.FLOOR) {
            lighting.floor(geometry.owner(triangle), sample.x(column), sample.y(row), depth, light);
        } else {
            lighting.surface(geometry, triangle, sample.x(column), sample.y(row), depth, weights, light);
        }
    }

    private void blend(int at, float kept, float share) {
        colors[3 * at] = kept * colors[3 * at] + share * (float) light.red;
        colors[3 * at + 1] = kept * colors[3 * at + 1] + share * (float) light.green;
        colors[3 * at + 2] = kept * colors[3 * at + 2] + share * (float) light.blue;
    }

    private void store(Frame frame, int row) {
        Tile tile = samples[0];
        byte[] rgb = frame.rgb();
        int start = 3 * ((tile.top() + row) * frame.width() + tile.left());
        for (int i = 0; i < 3 * tile.width(); i++) rgb[start + i] = Gamma.toByte(colors[3 * row * Tile.SIZE + i]);
    }
}
