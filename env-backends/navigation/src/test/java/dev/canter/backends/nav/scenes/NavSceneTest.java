package dev.canter.backends.nav.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.floor.ShortestPaths;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavSceneTest {
    @TempDir
    private Path folder;

    private Path flat(String name, boolean zUp) throws IOException {
        Mesh mesh = TestMeshes.walled(8, 7).box(new Box(0, 2.5, 0, 8, 2.6, 7)).build();
        GltfBuilder file = zUp ? GltfBuilder.of(mesh) : new GltfBuilder(mesh.positions()).indices(mesh.corners());
        return file.write(folder.resolve(name));
    }

    private static double floorOf(Path file) {
        return NavScene.shared(new SceneId.File(file), TestMeshes.BODY)
                .get()
                .floor()
                .episodeArea();
    }

    private static NavScene withObject(MeshBuilder room, String name, Box box) {
        int first = room.vertices();
        room.box(box).name(name, first);
        return new NavScene(new SceneId.House(false, 0), room.build(), TestMeshes.BODY);
    }

    @ParameterizedTest
    @CsvSource({"flat.glb, true", "flat.gltf, false"})
    void aSceneWithTheUsualAxisOfItsKindStandsUpright(String name, boolean zUp) throws IOException {
        assertThat(floorOf(flat(name, zUp))).isCloseTo(7.8 * 6.8, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"flat.glb; false; {\"up\": [0, 1, 0]}", "flat.gltf; true; {\"up\": [0, 0, 1]}"})
    void aSceneOnItsSideIsRefusedWithTheLineThatMendsIt(String name, boolean zUp, String line) throws IOException {
        Path file = flat(name, zUp);
        Path config = folder.resolve("flat.stage_config.json");
        assertThatThrownBy(() -> floorOf(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file + " seems to lie on its side", "and 53 with", line + " into " + config);
        Files.writeString(config, line);
        assertThat(floorOf(file)).isCloseTo(7.8 * 6.8, withinPercentage(1));
    }

    @Test
    void aStatedAxisIsBelieved() throws IOException {
        Files.writeString(folder.resolve("flat.stage_config.json"), "{\"up\": [0, 0, 1]}");
        assertThat(floorOf(flat("flat.glb", false))).isCloseTo(7.8 * 2.3, withinPercentage(1));
    }

    @Test
    void theViewPointsOfAnObjectOnALongCounterAreOnTheFloor() {
        MeshBuilder room = TestMeshes.walled(6, 5).box(new Box(0, 0, 0, 5, 0.9, 0.8));
        NavScene scene = withObject(room, "plant", new Box(2, 0.9, 0.5, 2.2, 1.3, 0.7));
        float[] points = scene.objects("plant").all().getFirst().viewPoints();
        assertThat(IntStream.range(0, points.length / 3).mapToObj(point -> points[3 * point + 1]))
                .containsOnly(0f);
    }

    @Test
    void thePointOfABedIsBesideItAndNotOnIt() {
        NavScene scene = withObject(TestMeshes.walled(6, 5), "bed", new Box(2, 0, 0, 3.6, 0.6, 2));
        ShortestPaths paths = scene.pathsTo(scene.objects("bed"), DistanceTo.POINT);
        assertThat(paths.targetCount()).isOne();
        assertThat(paths.target(0).y()).isZero();
        assertThat(Math.hypot(paths.target(0).x() - 2.8, paths.target(0).z() - 1))
                .as("half the bed's width and the body's radius, to the spacing of view points")
                .isBetween(0.9, 1.03);
    }
}
