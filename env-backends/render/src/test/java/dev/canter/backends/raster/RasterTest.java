package dev.canter.backends.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.scene.Point;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RasterTest {
    private static final int SIDE = 100;
    private static final Projection VIEW =
            Projection.perspective(new Point(0, 0, 1), new Point(0, 1, 0), new Point(1, 0, 0), SIDE, SIDE, 90, 0.1);

    private final ScreenTriangles triangles = new ScreenTriangles();
    private final RasterTile tile = new RasterTile(0.5, 0.5);

    @Test
    void aFloorThatPassesBehindTheEyeIsCutAndHasTheRightDepth() {
        triangles.project(VIEW, new float[] {-999, -999, 0, 999, -999, 0, 0, 999, 0}, 3, new int[] {0, 1, 2}, 1);
        for (int number = 0; number < triangles.tiles(); number++) {
            tile.moveTo(triangles, number);
            tile.draw(triangles, 0, 1);
            for (int row = 0; row < tile.height(); row++) {
                double below = tile.y(row) - SIDE / 2.0;
                assertThat(tile.hits()[row * RasterTile.SIZE]).isEqualTo(below > 0 ? 0 : RasterTile.NOTHING);
                if (below > 0) {
                    assertThat(1.0 / tile.nearness()[row * RasterTile.SIZE]).isCloseTo(50 / below, within(1e-4));
                }
            }
        }
    }

    @Test
    void aFanOfTrianglesCoversEachPixelExactlyOnce() {
        var random = new Random(1);
        int blades = 16;
        for (int round = 0; round < 20; round++) {
            // In round 0, the hub and some edges lie exactly on samples.
            float[] positions = new float[3 * (blades + 1)];
            int[] corners = new int[3 * blades];
            float hub = round == 0 ? 0.5f : random.nextFloat();
            for (int i = 0; i < blades; i++) {
                positions[3 * i] = hub + Math.round(200 * Math.cos(Math.TAU * i / blades));
                positions[3 * i + 2] = hub + Math.round(200 * Math.sin(Math.TAU * i / blades));
                System.arraycopy(new int[] {blades, i, (i + 1) % blades}, 0, corners, 3 * i, 3);
            }
            positions[3 * blades] = hub;
            positions[3 * blades + 2] = hub;
            Projection view = Projection.parallel(Point.ORIGIN, VIEW.forward(), VIEW.right(), 64, 64, 1);
            triangles.project(view, positions, blades + 1, corners, blades);

            int[] covers = new int[RasterTile.SIZE * RasterTile.SIZE];
            for (int blade = 0; blade < blades; blade++) {
                tile.moveTo(triangles, 0);
                tile.draw(triangles, blade, blade + 1);
                for (int i = 0; i < covers.length; i++) covers[i] += tile.hits()[i] == blade ? 1 : 0;
            }
            assertThat(covers).containsOnly(1);
        }
    }

    @Test
    void onlyAFrontFaceIsDrawn() {
        float[] positions = {-1, 2, 0, 0, 2, 2, 1, 2, 0};
        triangles.project(VIEW, positions, 3, new int[] {0, 1, 2}, 1);
        assertThat(triangles.touches(0, 0, 1)).isFalse();
        triangles.project(VIEW, positions, 3, new int[] {0, 2, 1}, 1);
        assertThat(triangles.touches(0, 0, 1)).isTrue();
    }

    @Test
    void weightsRecoverThePointThatIsSeen() {
        float[] positions = {-1, 2, 0, 3, 9, 0, 0, 4, 4};
        var weights = new Barycentric();
        weights.locate(positions, 0, 3, 6, VIEW.eye(), VIEW.ray(55, 45));
        Point seen = VIEW.project(weights.blend(positions, 0, 3, 6));
        assertThat(new double[] {seen.x(), seen.y()}).containsExactly(new double[] {55, 45}, within(1e-9));
    }
}
