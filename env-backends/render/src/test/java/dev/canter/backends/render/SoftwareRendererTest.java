package dev.canter.backends.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.text.TextPainter;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Color;
import dev.canter.env.scene.Frame;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Overlay;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Scene;
import dev.canter.env.scene.Solid;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SoftwareRendererTest {
    private static final int SIDE = 160;
    private static final Color RED = new Color(1, 0, 0);
    private static final Color BLUE = new Color(0, 0, 1);
    private static final Color BLACK = new Color(0, 0, 0);

    /** At 90 degrees, a metre at the target is 20 pixels. */
    private static final Camera LEVEL =
            Camera.DEFAULT.with(Map.of("cam_fov", 90)).orbit(4, 0, 90);

    private static final Camera ABOVE = LEVEL.orbit(4, -90, 90);

    private final SoftwareRenderer renderer = new SoftwareRenderer(2);

    @AfterEach
    void close() {
        renderer.close();
    }

    @Test
    void aSpheresOutlineHasTheAreaThatPerspectiveGivesIt() {
        Frame frame = draw(LEVEL, new Solid(new Geometry.Sphere(2), Pose.at(0, 0, 0), RED));
        double radius = 80 * Math.tan(Math.asin(0.5));
        assertThat((double) count(frame, SoftwareRendererTest::isRed))
                .isCloseTo(Math.PI * radius * radius, within(200.0));
    }

    @Test
    void everyShapeIsSolidFromOutsideAndOfItsSize() {
        Geometry mesh = new Geometry.Mesh(new float[] {-1, 0, -1, 1, 0, -1, 0, 0, 2}, new int[] {0, 1, 2});
        for (Geometry shape : List.of(
                new Geometry.Box(0.5, 0.01, 2),
                new Geometry.Capsule(0.5, 1.5),
                new Geometry.Cylinder(0.3, 1.9),
                new Geometry.Ellipsoid(0.5, 0.1, 2),
                mesh)) {
            Frame frame = draw(LEVEL, new Solid(shape, Pose.at(0, 0, 0), RED));
            assertThat(List.of(frame.pixel(80, 80), frame.pixel(80, 44))).allMatch(SoftwareRendererTest::isRed);
            assertThat(List.of(frame.pixel(80, 36), frame.pixel(98, 80))).noneMatch(SoftwareRendererTest::isRed);
        }
    }

    @Test
    void theNearerSolidShowsInEitherOrder() {
        var near = new Solid(new Geometry.Sphere(0.5), Pose.at(0, -1, 0), RED);
        var far = new Solid(new Geometry.Box(1, 0.1, 1), Pose.at(0, 0, 0), BLUE);
        Frame frame = draw(LEVEL, near, far);
        assertThat(frame.rgb()).isEqualTo(draw(LEVEL, far, near).rgb());
        assertThat(isRed(frame.pixel(80, 80))).isTrue();
        assertThat(frame.pixel(63, 63)).isBetween(0x40, 0x2020ff);
    }

    @Test
    void aShadowFallsAwayFromTheSun() {
        var ball = new Solid(new Geometry.Sphere(0.2), Pose.at(0, 0, 2), RED);
        Frame bare = draw(ABOVE, Solid.floor(0));
        Frame shaded = draw(ABOVE, Solid.floor(0), ball);
        Point spot = ShadowMap.SUN.times(-2 / ShadowMap.SUN.z());
        int x = (int) (20 * spot.x());
        int y = (int) (20 * spot.y());
        assertThat(green(shaded.pixel(80 + x, 80 - y))).isLessThan(green(bare.pixel(80 + x, 80 - y)) - 50);
        assertThat(shaded.pixel(80 - x, 80 + y)).isEqualTo(bare.pixel(80 - x, 80 + y));
    }

    @Test
    void theFloorHasSquaresOfHalfAMetreThatStayPutFarFromTheOrigin() {
        Frame frame = draw(ABOVE, Solid.floor(0));
        assertThat(Math.abs(green(frame.pixel(85, 75)) - green(frame.pixel(95, 75))))
                .isGreaterThan(10);
        assertThat(green(frame.pixel(85, 75))).isCloseTo(green(frame.pixel(95, 65)), within(1));

        Frame moved = renderer.render(
                new Scene(List.of(Solid.floor(0)), List.of(), ABOVE, new Point(1e6 + 0.5, 0, 0)), SIDE, SIDE);
        assertThat(green(moved.pixel(85, 75))).isCloseTo(green(frame.pixel(95, 75)), within(1));
    }

    @Test
    void anEdgeThroughAPixelGivesAColourInBetween() {
        Frame frame = draw(LEVEL, new Solid(new Geometry.Box(1.025, 1e-4, 1), Pose.at(0, 0, 0), BLACK));
        assertThat(green(frame.pixel(100, 80)))
                .isBetween(green(frame.pixel(99, 80)) + 40, green(frame.pixel(101, 80)) - 40);
    }

    @Test
    void anOverlayTintsWhatIsBehindItAndIsHiddenByWhatIsBefore() {
        var wall = new Solid(new Geometry.Box(2, 0.1, 2), Pose.at(0, 0, 0), BLUE);
        Overlay before = Overlay.sphere(new Point(0, -1, 0), 0.5).colored(new Color(1, 0, 0, 0.3));
        int tinted = draw(LEVEL, List.of(wall), before).pixel(80, 80);
        assertThat(List.of(tinted >> 16, tinted & 0xff)).allMatch(part -> part > 100);
        assertThat(draw(LEVEL, List.of(wall), before.shifted(new Point(0, 2, 0)))
                        .rgb())
                .isEqualTo(draw(LEVEL, wall).rgb());
    }

    @Test
    void eachKindOfOverlayIsDrawnInItsPlace() {
        Point at = new Point(2, 0, 2);
        Pose pose = Pose.at(2, 0, 2);
        Frame empty = draw(LEVEL);
        for (Overlay overlay : List.of(
                Overlay.sphere(at, 0.5),
                Overlay.box(pose, 0.5, 0.1, 0.5),
                Overlay.frame(pose, 1),
                Overlay.arrow(pose, 1),
                Overlay.ghost(pose, new Geometry.Box(1, 1, 1), 0.3),
                Overlay.text(at, "Hi"))) {
            Frame frame = draw(LEVEL, List.of(), overlay);
            List<Integer> changed = IntStream.range(0, SIDE * SIDE)
                    .filter(i -> frame.pixel(i % SIDE, i / SIDE) != empty.pixel(i % SIDE, i / SIDE))
                    .boxed()
                    .toList();
            assertThat(changed)
                    .as(overlay.kind().name())
                    .hasSizeGreaterThan(20)
                    .allMatch(i -> Math.hypot(i % SIDE - 120, Math.floorDiv(i, SIDE) - 40) < 25);
        }
    }

    @Test
    void everyPrintableCharacterHasAGlyphOfItsOwn() {
        Set<Integer> looks = new HashSet<>();
        for (char character = ' '; character <= 127; character++) {
            var frame = new Frame(20, 24);
            TextPainter.draw(frame, String.valueOf(character), 10, 10, 12, new Color(1, 1, 1));
            assertThat(looks.add(Arrays.hashCode(frame.rgb())))
                    .as("%c", character)
                    .isTrue();
        }
    }

    @Test
    void aSolidWithNoPlaceIsLeftOut() {
        var lost = new Solid(new Geometry.Sphere(1), Pose.at(Double.NaN, 0, 0), RED);
        assertThat(draw(ABOVE, Solid.floor(0), lost).rgb())
                .isEqualTo(draw(ABOVE, Solid.floor(0)).rgb());
    }

    @Test
    void neitherThreadsNorEarlierPicturesChangeAPicture() {
        List<Solid> solids = List.of(Solid.floor(0), Solid.rod(Point.ORIGIN, new Point(1, 0, 1), 0.2, RED));
        var scene = new Scene(solids, List.of(), Camera.DEFAULT, Point.ORIGIN);
        renderer.render(new Scene(solids, List.of(), ABOVE, Point.ORIGIN), 300, 200);
        try (var single = new SoftwareRenderer(1)) {
            assertThat(renderer.render(scene, 131, 67).rgb())
                    .isEqualTo(single.render(scene, 131, 67).rgb());
        }
    }

    private Frame draw(Camera camera, Solid... solids) {
        return draw(camera, List.of(solids));
    }

    private Frame draw(Camera camera, List<Solid> solids, Overlay... overlays) {
        return renderer.render(new Scene(solids, List.of(overlays), camera, Point.ORIGIN), SIDE, SIDE);
    }

    private static long count(Frame frame, IntPredicate wanted) {
        return IntStream.range(0, SIDE * SIDE)
                .map(i -> frame.pixel(i % SIDE, i / SIDE))
                .filter(wanted)
                .count();
    }

    private static boolean isRed(int pixel) {
        return (pixel >> 16) > green(pixel) + 10;
    }

    private static int green(int pixel) {
        return pixel >> 8 & 0xff;
    }
}
