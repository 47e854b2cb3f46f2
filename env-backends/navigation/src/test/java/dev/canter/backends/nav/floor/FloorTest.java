package dev.canter.backends.nav.floor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FloorTest {
    private static final double FAR = Double.POSITIVE_INFINITY;

    private static FloorPoint position(Floor floor, Point at) {
        var position = new FloorPoint();
        assertThat(floor.snap(at.x(), at.y(), at.z(), Floor.SNAP_DISTANCE, position))
                .as("%s is on the floor", at)
                .isTrue();
        return position;
    }

    private static double distance(Floor floor, Point from, Point to) {
        var paths = new ShortestPaths();
        paths.addTarget(position(floor, to));
        var pathfinder = new Pathfinder();
        var graph = new VisibilityGraph(floor);
        pathfinder.solve(graph, paths);
        return pathfinder.distance(graph, paths, position(floor, from));
    }

    private static boolean stands(Floor floor, double x, double y, double z) {
        return floor.snap(x, y, z, 0, new FloorPoint());
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"0, 0.1", "13, 0.1", "30, 0.18", "45, 0.1", "77, 0.3"})
    void walksAreWithinTwoPercentOfExactAtAnyAngle(double degrees, double radius) {
        double angle = Math.toRadians(degrees);
        var floor = new Floor(
                TestMeshes.turned(TestMeshes.partitioned(), angle), new AgentBody(1.5, radius, 0.2, 45, 0.05));
        var random = new Random(1);
        for (int trial = 0; trial < 60; trial++) {
            var from = new Point(random.nextDouble(0.5, 4.5), 0, random.nextDouble(0.5, 5.5));
            var across = new Point(random.nextDouble(5.5, 7.5), 0, random.nextDouble(0.5, 5.5));
            var near = new Point(random.nextDouble(0.5, 4.5), 0, random.nextDouble(0.5, 7.5));
            assertThat(distance(floor, TestMeshes.turned(from, angle), TestMeshes.turned(near, angle)))
                    .isCloseTo(from.minus(near).length(), within(1e-9));
            double exact = roundTheEnd(from, new Point(4.99, 0, 6), radius)
                    + 0.02
                    + roundTheEnd(across, new Point(5.01, 0, 6), radius);
            assertThat(distance(floor, TestMeshes.turned(from, angle), TestMeshes.turned(across, angle)))
                    .isCloseTo(exact, withinPercentage(2));
        }
    }

    /** A tangent to the circle about a corner, and the arc from there to the circle's top. */
    private static double roundTheEnd(Point from, Point corner, double radius) {
        double far = from.minus(corner).length();
        double arc = Math.acos((from.z() - corner.z()) / far) - Math.acos(radius / far);
        return Math.sqrt(far * far - radius * radius) + radius * arc;
    }

    @Test
    void aClosedRoomCannotBeReached() {
        assertThat(distance(
                        new Floor(TestMeshes.partitioned(), TestMeshes.BODY), new Point(1, 0, 1), new Point(9, 0, 7)))
                .isEqualTo(FAR);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 0.35, true", "0.2, 0.35, false", "0.2, 0.5, true"})
    void theRadiusDecidesWhichDoorsFit(double radius, double door, boolean fits) {
        Mesh mesh = TestMeshes.walled(6, 4)
                .box(new Box(3, 0, 0, 3.1, 2.5, 2))
                .box(new Box(3, 0, 2 + door, 3.1, 2.5, 4))
                .build();
        var floor = new Floor(mesh, new AgentBody(1.5, radius, 0.2, 45, 0.05));
        assertThat(distance(floor, new Point(1, 0, 1), new Point(5, 0, 1)) < FAR)
                .isEqualTo(fits);
    }

    @ParameterizedTest
    @CsvSource({
        "0.88, 1.0, 1.2, true",
        "1.5, 1.0, 1.2, false",
        "1.5, 0, 0.15, true",
        "1.5, 0, 0.25, true",
        "1.5, 0, 0.35, false"
    })
    void heightAndClimbDecideWhichBarsArePassed(double height, double bottom, double top, boolean passes) {
        var floor = new Floor(
                TestMeshes.walled(6, 4).box(new Box(3, bottom, 0, 3.4, top, 4)).build(),
                new AgentBody(height, 0.1, 0.2, 45, 0.05));
        assertThat(distance(floor, new Point(1, 0, 1), new Point(5, 0, 1)) < FAR)
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource({"45, true", "30, false"})
    void aRampIsWalkedAlongItsSlopeIfThatIsGentle(double maxSlope, boolean walked) {
        MeshBuilder mesh = new MeshBuilder()
                .rectangle(new Box(0, 0, 0, 4, 0, 3), 0, true)
                .rectangle(new Box(8, 0, 0, 12, 0, 3), 3, true);
        mesh.quad(mesh.vertex(4, 0, 0), mesh.vertex(4, 0, 3), mesh.vertex(8, 3, 3), mesh.vertex(8, 3, 0));
        double distance = distance(
                new Floor(mesh.build(), new AgentBody(1.5, 0.1, 0.2, maxSlope, 0.05)),
                new Point(1, 0, 1),
                new Point(11, 3, 1));
        assertThat(distance).isCloseTo(walked ? 3 + 5 + 3 : FAR, walked ? withinPercentage(2) : withinPercentage(0));
    }

    /** Sixteen steps rise along x between z = 0 and 1, to a floor over the rest of the room. */
    private static Mesh twoStoreys() {
        MeshBuilder mesh =
                TestMeshes.walled(10, 6).box(new Box(0, 2.6, 1, 10, 2.72, 6)).box(new Box(6.48, 2.6, 0, 10, 2.72, 1));
        for (int step = 0; step < 16; step++) {
            mesh.box(new Box(2 + 0.28 * step, 0, 0, 2.28 + 0.28 * step, 0.17 * (step + 1), 1));
        }
        return mesh.build();
    }

    @Test
    void stairsLeadToAnUpperFloorOverTheLower() {
        var floor = new Floor(twoStoreys(), TestMeshes.BODY);
        assertThat(distance(floor, new Point(1, 0, 0.5), new Point(9, 2.72, 0.5)))
                .isCloseTo(8 - 16 * 0.28 + 16 * Math.hypot(0.28, 0.17), withinPercentage(2));
        assertThat(distance(floor, new Point(5, 0, 4), new Point(5, 2.72, 4))).isBetween(11.0, 14.0);

        FloorPoint position = position(floor, new Point(1, 0, 0.5));
        var mover = new FloorMover(TestMeshes.BODY, 0.25);
        for (int step = 0; step < 28; step++) mover.move(floor, position, 0.25, 0, false);
        assertThat(position.x()).isCloseTo(8, within(1e-9));
        assertThat(position.y()).isCloseTo(2.72, within(1e-6));
    }

    /** Six steps of 0.3 m between two landings, which rise along x or against it. */
    private static Mesh flight(double riser, int along) {
        MeshBuilder mesh = new MeshBuilder().box(Box.between(0, -0.04, 0, -2 * along, 0, 2));
        for (int step = 0; step < 6; step++) {
            double end = step == 5 ? 4 : 0.3 * (step + 1);
            mesh.box(Box.between(along * 0.3 * step, -0.04, 0, along * end, riser * (step + 1), 2));
        }
        return mesh.build();
    }

    /** Habitat's cells of 0.2 m begin at -0.04 here, so risers of 0.25 m skip one between 0.75 and 1 m. */
    @ParameterizedTest
    @CsvSource({
        "0.21, 0.2, 1, true", "0.21, 0.2, -1, true", "0.22, 0.2, 1, true", "0.25, 0.2, 1, false",
        "0.45, 0.2, 1, false", "0.25, 0.25, 1, true", "0.41, 0.4, -1, true", "0.21, 0.1, 1, false"
    })
    void stepsAreClimbedAsInHabitatOrByTheExactLimit(double riser, double maxClimb, int along, boolean climbed) {
        var floor = new Floor(flight(riser, along), new AgentBody(1.5, 0.1, maxClimb, 45, 0.05));
        var foot = new Point(-along, 0, 1);
        var head = new Point(3 * along, 6 * riser, 1);
        double exact = 4 - 1.8 + 6 * Math.hypot(0.3, riser);
        assertThat(distance(floor, foot, head)).isCloseTo(climbed ? exact : FAR, withinPercentage(climbed ? 4 : 0));
        assertThat(distance(floor, head, foot) < FAR).isEqualTo(climbed);
    }

    @Test
    void theBodyKeepsClearOfLedgesAndCeilingsAreNoFloors() {
        Box ground = new Box(0, 0, 0, 4, 0, 4);
        var floor = new Floor(
                new MeshBuilder()
                        .rectangle(ground, 0, true)
                        .rectangle(ground, 2.5, false)
                        .build(),
                TestMeshes.BODY);
        assertThat(stands(floor, 0.11, 0, 2)).isTrue();
        assertThat(stands(floor, 0.09, 0, 2)).isFalse();
        assertThat(stands(floor, 2, 2.5, 2)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"true, 1.8", "false, 1.9333"})
    void aBlockedMoveSlidesOrHalts(boolean slides, double x) {
        var floor = new Floor(TestMeshes.walled(4, 4).build(), TestMeshes.BODY);
        FloorPoint position = position(floor, new Point(2, 0, 0.15));
        new FloorMover(TestMeshes.BODY, 0.25).move(floor, position, -0.2, -0.15, slides);
        assertThat(position.x()).isCloseTo(x, within(1e-3));
        assertThat(position.z()).isCloseTo(0.1, within(1e-3));
    }

    @Test
    void aLongStepDoesNotJumpAThinWall() {
        var floor = new Floor(TestMeshes.partitioned(), TestMeshes.BODY);
        FloorPoint position = position(floor, new Point(4, 0, 3));
        new FloorMover(TestMeshes.BODY, 3).move(floor, position, 3, 0, true);
        assertThat(position.x()).isCloseTo(4.89, within(0.026));
    }

    @Test
    void clearanceIsToTheEdgeOfTheFloor() {
        var floor = new Floor(TestMeshes.walled(8, 8).build(), TestMeshes.BODY);
        var mover = new FloorMover(TestMeshes.BODY, 2);
        assertThat(mover.clearance(floor, position(floor, new Point(0.73, 0, 4)), 2))
                .isCloseTo(0.63, within(1e-6));
        assertThat(mover.clearance(floor, position(floor, new Point(4, 0, 4)), 2))
                .isEqualTo(2);
    }

    static Stream<Mesh> clutteredScenes() {
        return Stream.of(
                HouseGenerator.build(0),
                TestMeshes.turned(HouseGenerator.build(1), 0.5),
                TestMeshes.scanned(HouseGenerator.build(2), 0.4, 0.01),
                twoStoreys());
    }

    @Tag("slow")
    @ParameterizedTest(name = "{index}")
    @MethodSource("clutteredScenes")
    void everyShortcutGivesWhatTryingAllCornersGives(Mesh mesh) {
        var floor = new Floor(mesh, TestMeshes.BODY);
        var graph = new VisibilityGraph(floor);
        var random = new Random(2);
        var pathfinder = new Pathfinder();
        var mover = new FloorMover(TestMeshes.BODY, 0.25);
        var paths = new ShortestPaths();
        var position = new FloorPoint();
        for (int episode = 0; episode < 12; episode++) {
            paths.clearTargets();
            floor.sample(random, position);
            paths.addTarget(position);
            pathfinder.solve(graph, paths);
            do floor.sample(random, position);
            while (!floor.connects(position, paths.target(0)));
            double distance = pathfinder.distance(graph, paths, position);
            double heading = 0;
            for (int step = 0; step < 150; step++) {
                var before = new FloorPoint();
                before.set(position);
                if (step % 10 == 0) heading = random.nextInt(36) * Math.PI / 18;
                mover.move(floor, position, 0.25 * Math.sin(heading), 0.25 * Math.cos(heading), episode % 2 == 0);
                assertThat(floor.contains(position) && floor.connects(position, before))
                        .isTrue();
                assertThat(Math.hypot(position.x - before.x, position.z - before.z))
                        .isLessThan(0.25 + 1e-6);
                distance = pathfinder.distance(graph, paths, position, distance, position.distanceTo(before));
                double best = overAllCorners(graph, paths, position);
                // On slopes, a bend that is needless in plan can save a little in the way that heights are sampled.
                assertThat(distance)
                        .isFinite()
                        .isBetween(best - 1e-9, floor.isLevelAt(position) ? best + 0.005 : 1.02 * best + 0.05);
            }
        }
    }

    private static double overAllCorners(VisibilityGraph graph, ShortestPaths paths, FloorPoint from) {
        Floor floor = graph.floor;
        var tracer = new LineTracer();
        boolean level = floor.isLevelAt(from);
        double best = tracer.walkLength(floor.grid(), from, paths.target(0), level);
        for (int corner = 0; corner < graph.corners.length; corner++) {
            double walk = tracer.walkLength(floor.grid(), from, graph.corners[corner].position(), level);
            best = Math.min(best, walk + paths.distance(corner));
        }
        return best;
    }

    @Test
    void aSceneInCentimetresIsRefusedAtOnce() {
        assertThatThrownBy(() -> new Floor(TestMeshes.walled(1000, 800).build(), TestMeshes.BODY))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("1000 by 800 m", "in metres", "env.body.cell_size");
    }
}
