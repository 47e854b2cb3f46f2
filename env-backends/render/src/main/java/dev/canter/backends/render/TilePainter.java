package dev.canter.backends.render;

import dev.canter.backends.raster.Barycentric;
import dev.canter.backends.raster.RasterTile;
import dev.canter.backends.raster.ScreenTriangles;
import dev.canter.env.scene.Frame;
import java.util.Arrays;

/**
 * Paints tiles on one thread, with 4x multisampling: a pixel has four samples, but each triangle in it is shaded once.
 */
final class TilePainter {
    /**
     * The samples form a rotated square, so that nearly horizontal or vertical edges get four levels of coverage too.
     */
    private final RasterTile[] samples = {
        new RasterTile(0.375, 0.125),
        new RasterTile(0.875, 0.375),
        new RasterTile(0.125, 0.625),
        new RasterTile(0.625, 0.875)
    };

    /** This thread's buffer for drawing the shadow map. */
    final RasterTile shadowTile = new RasterTile(0.5, 0.5);

    private final float[] colors = new float[3 * RasterTile.SIZE * RasterTile.SIZE];
    private final Barycentric weights = new Barycentric();
    private final LinearColor color = new LinearColor();

    void paint(ScreenTriangles triangles, int tile, SceneMesh mesh, Lighting lighting, Frame frame) {
        int firstTransparent = mesh.firstInstance(ModelInstance.Role.TRANSPARENT);
        for (RasterTile sample : samples) {
            sample.moveTo(triangles, tile);
            sample.draw(triangles, 0, mesh.firstTriangle(firstTransparent));
        }
        Arrays.fill(colors, 0);
        for (int row = 0; row < samples[0].height(); row++) shadeOpaque(mesh, lighting, row);
        for (int instance = firstTransparent; instance < mesh.instances(); instance++) {
            int from = mesh.firstTriangle(instance);
            int to = mesh.firstTriangle(instance + 1);
            if (!triangles.touches(tile, from, to)) continue;
            for (RasterTile sample : samples) {
                sample.clearHits();
                sample.draw(triangles, from, to);
            }
            for (int row = 0; row < samples[0].height(); row++) blendTransparent(mesh, lighting, row);
        }
        for (int row = 0; row < samples[0].height(); row++) store(frame, row);
    }

    private void shadeOpaque(SceneMesh mesh, Lighting lighting, int row) {
        for (int column = 0; column < samples[0].width(); column++) {
            int at = row * RasterTile.SIZE + column;
            for (int pending = 0b1111; pending != 0; ) {
                RasterTile sample = samples[Integer.numberOfTrailingZeros(pending)];
                int same = samplesThatHit(sample.hits()[at], at);
                pending &= ~same;
                shade(mesh, lighting, sample, column, row);
                blend(at, 1, Integer.bitCount(same) / 4f);
            }
        }
    }

    private void blendTransparent(SceneMesh mesh, Lighting lighting, int row) {
        for (int column = 0; column < samples[0].width(); column++) {
            int at = row * RasterTile.SIZE + column;
            int covered = 0b1111 & ~samplesThatHit(RasterTile.NOTHING, at);
            if (covered == 0) continue;
            RasterTile sample = samples[Integer.numberOfTrailingZeros(covered)];
            shade(mesh, lighting, sample, column, row);
            double transmitted = 1 - mesh.owner(sample.hits()[at]).color().alpha();
            // Back faces are not drawn, so a front face is blended as if it were two layers.
            float weight = (float) (1 - transmitted * transmitted) * Integer.bitCount(covered) / 4;
            blend(at, 1 - weight, weight);
        }
    }

    /** A mask with one bit for each sample of a pixel at which the triangle is the nearest. */
    private int samplesThatHit(int triangle, int at) {
        return (samples[0].hits()[at] == triangle ? 1 : 0)
                | (samples[1].hits()[at] == triangle ? 2 : 0)
                | (samples[2].hits()[at] == triangle ? 4 : 0)
                | (samples[3].hits()[at] == triangle ? 8 : 0);
    }

    private void shade(SceneMesh mesh, Lighting lighting, RasterTile sample, int column, int row) {
        int triangle = sample.hits()[row * RasterTile.SIZE + column];
        double depth = 1 / sample.nearness()[row * RasterTile.SIZE + column];
        if (triangle == RasterTile.NOTHING) {
            lighting.sky(sample.x(column), sample.y(row), color);
        } else if (mesh.owner(triangle).role() == ModelInstance.Role.FLOOR) {
            lighting.floor(mesh.owner(triangle), sample.x(column), sample.y(row), depth, color);
        } else {
            lighting.surface(mesh, triangle, sample.x(column), sample.y(row), depth, weights, color);
        }
    }

    /** Sets a pixel to {@code kept} times its old colour, plus {@code weight} times the colour just shaded. */
    private void blend(int at, float kept, float weight) {
        colors[3 * at] = kept * colors[3 * at] + weight * (float) color.red;
        colors[3 * at + 1] = kept * colors[3 * at + 1] + weight * (float) color.green;
        colors[3 * at + 2] = kept * colors[3 * at + 2] + weight * (float) color.blue;
    }

    private void store(Frame frame, int row) {
        RasterTile tile = samples[0];
        byte[] rgb = frame.rgb();
        int start = 3 * ((tile.top() + row) * frame.width() + tile.left());
        for (int i = 0; i < 3 * tile.width(); i++) rgb[start + i] = Gamma.toByte(colors[3 * row * RasterTile.SIZE + i]);
    }
}
