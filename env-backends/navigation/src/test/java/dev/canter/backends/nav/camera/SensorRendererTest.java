package dev.canter.backends.nav.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.floor.Floor;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.gltf.GltfReader;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Bvh;
import dev.canter.backends.nav.mesh.LineOfSight;
import dev.canter.backends.nav.mesh.Material;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.backends.nav.mesh.Texture;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Point;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SensorRendererTest {
    private static final List<Double> LEVEL = List.of(0.0, 0.0, 0.0);
    private static final CameraOptics OPTICS = new CameraOptics(32, 24, 90, List.of(0.0, 1.25, 0.0), LEVEL);

    private static float[] depth(CameraOptics optics, Bvh bvh, double x, double z, double yaw, double tilt) {
        var renderer = new SensorRenderer(optics);
        renderer.look(bvh, x, 0, z, yaw, tilt);
        float[] depth = new float[optics.width() * optics.height()];
        renderer.depth(depth, 0, 100, false);
        return depth;
    }

    @Test
    void depthIsAlongTheAxisAndZeroWhereNothingIsHit() {
        float[] depth = depth(
                OPTICS,
                new Bvh(new MeshBuilder().box(new Box(-9, -9, -4, 0, 9, -3)).build()),
                0,
                0,
                0,
                0);
        for (int pixel = 0; pixel < depth.length; pixel++) {
            assertThat(depth[pixel]).isCloseTo(pixel % 32 < 16 ? 3 : 0, within(1e-5f));
        }
    }

    @ParameterizedTest
    @CsvSource({"0.5, 5, true, 0.5555556, 0", "0.5, 2, true, 1, 0", "0.5, 5, false, 3, 0.5"})
    void depthIsClampedAndThenNormalised(float least, float most, boolean normalized, float wall, float nothing) {
        var renderer = new SensorRenderer(OPTICS);
        renderer.look(
                new Bvh(new MeshBuilder().box(new Box(-9, -9, -4, 0, 9, -3)).build()), 0, 0, 0, 0, 0);
        float[] depth = new float[32 * 24];
        renderer.depth(depth, least, most, normalized);
        assertThat(depth[0]).isCloseTo(wall, within(1e-5f));
        assertThat(depth[31]).isEqualTo(nothing);
    }

    @Test
    void everyPixelEndsWhereItsRayMeetsTheMesh() {
        var bvh = new Bvh(HouseGenerator.build(3));
        var floor = new Floor(bvh.mesh(), TestMeshes.BODY);
        var random = new Random(1);
        var position = new FloorPoint();
        for (int trial = 0; trial < 25; trial++) {
            floor.sample(random, position);
            double yaw = random.nextDouble(7);
            double tilt = random.nextDouble(-1, 1);
            float[] depth = depth(OPTICS, bvh, position.x(), position.z(), yaw, tilt);
            var from = new Point(position.x(), 1.25, position.z());
            for (int pixel = 0; pixel < depth.length; pixel++) {
                double up = (11.5 - pixel / 32) / 16;
                var local = new Point(
                        (pixel % 32 - 15.5) / 16,
                        up * Math.cos(tilt) + Math.sin(tilt),
                        up * Math.sin(tilt) - Math.cos(tilt));
                Point ray = TestMeshes.turned(local, yaw);
                assertThat(new LineOfSight(from, from.plus(ray.times(depth[pixel] * 0.9999))).isBlockedBy(bvh))
                        .isFalse();
                assertThat(new LineOfSight(from, from.plus(ray.times(depth[pixel] * 1.0001))).isBlockedBy(bvh))
                        .isTrue();
            }
        }
    }

    @Test
    void aMountTurnsAndMovesWithTheAgent() {
        var bvh = new Bvh(TestMeshes.partitioned());
        var mounted = new CameraOptics(32, 24, 90, List.of(0.5, 1.25, -0.25), List.of(-0.3, 0.4, 0.0));
        assertThat(depth(mounted, bvh, 2, 3, Math.PI / 2, 0))
                .containsExactly(depth(OPTICS, bvh, 1.75, 2.5, Math.PI / 2 + 0.4, -0.3), within(1e-4f));
    }

    @Test
    void aScanIsRenderedFromAFewOfItsTriangles() {
        var bvh = new Bvh(TestMeshes.scanned(HouseGenerator.build(0), 0.15, 0.005));
        var renderer = new SensorRenderer(OPTICS.sized(64, 64));
        var position = new FloorPoint();
        var floor = new Floor(HouseGenerator.build(0), TestMeshes.BODY);
        var random = new Random(1);
        long visited = 0;
        for (int trial = 0; trial < 20; trial++) {
            floor.sample(random, position);
            renderer.look(bvh, position.x(), 0, position.z(), trial, 0);
            visited += renderer.visited();
        }
        assertThat(bvh.mesh().triangles()).isGreaterThan(200_000);
        assertThat(visited / 20).isBetween(100L, bvh.mesh().triangles() / 15L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg"})
    void aTextureIsUprightAndInPerspective(String format, @TempDir Path folder) throws IOException {
        var image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 64 * 64; i++) {
            image.setRGB(i % 64, i / 64, i / 64 >= 32 ? 0x0000ff : i % 64 < 32 ? 0xff0000 : 0x00ff00);
        }
        var bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        // A wall that recedes to the right, with its middle straight ahead.
        Mesh mesh = GltfReader.read(new GltfBuilder(-3, 1, -5, 3, 5, -5, 3, 5, 7.5f, -3, 1, 7.5f)
                .indices(0, 1, 2, 0, 2, 3)
                .attribute("TEXCOORD_0", 2, 0, 1, 1, 1, 1, 0, 0, 0)
                .texture(bytes.toByteArray())
                .write(folder.resolve("wall.glb")));
        var renderer = new SensorRenderer(OPTICS);
        renderer.look(new Bvh(mesh), 0, 0, 0, 0, 0);
        var frame = new Frame(32, 24);
        renderer.color(mesh, frame.rgb());
        assertThat(IntStream.of(frame.pixel(14, 5), frame.pixel(17, 5), frame.pixel(14, 18), frame.pixel(31, 12))
                        .map(color -> color & 0x808080))
                .containsExactly(0x800000, 0x008000, 0x000080, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyADoubleSidedFaceShowsFromBehind(boolean doubleSided) {
        var material = new Material(0xffffff, null, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, doubleSided, true);
        var bvh = new Bvh(new MeshBuilder()
                .use(material)
                .rectangle(new Box(-9, 0, -9, 9, 0, 9), 0, false)
                .build());
        assertThat(depth(OPTICS, bvh, 0, 0, 0, 0)[32 * 23] > 0).isEqualTo(doubleSided);
    }
}
