package dev.canter.backends.nav.floor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.backends.nav.mesh.MeshBuilder;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which islands episodes are drawn on. */
class FloorClassifierTest {
    /** The heights, in centimetres, at which episodes begin. */
    private static Set<Long> levels(Mesh mesh) {
        var floor = new Floor(mesh, TestMeshes.BODY);
        var random = new Random(1);
        var position = new FloorPoint();
        Set<Long> levels = new TreeSet<>();
        for (int i = 0; i < 2000; i++) {
            floor.sample(random, position);
            levels.add(Math.round(100 * position.y()));
        }
        return levels;
    }

    private static Box slab(double top) {
        return new Box(0, top - 0.1, 0, 6, top, 5);
    }

    @Test
    void storeysGetEpisodesAndTheirRoofDoesNot() {
        Mesh house = TestMeshes.walled(6, 5).box(slab(2.6)).box(slab(5.2)).build();
        assertThat(levels(house)).containsExactly(0L, 260L);
        var floor = new Floor(house, TestMeshes.BODY);
        assertThat(floor.leftOutArea()).isCloseTo(5.8 * 4.8, withinPercentage(1));
        assertThat(floor.snap(3, 5.2, 3, 0, new FloorPoint()))
                .as("a file's episode on the roof can still be played")
                .isTrue();
    }

    @Test
    void aRoofWithAParapetOverACrowdedRoomGetsNone() {
        MeshBuilder house = TestMeshes.walled(6, 5).box(slab(2.1));
        for (int x = 1; x < 6; x++) house.box(new Box(x, 0, 0, x + 0.4, 1.2, 4));
        assertThat(levels(house.build())).containsExactly(0L);
    }

    @Test
    void aYardKeepsItsEpisodesOverASmallCellar() {
        Mesh yard = TestMeshes.walled(6, 5).box(new Box(0, -3.1, 0, 2, -3, 2)).build();
        assertThat(levels(yard)).containsExactly(0L);
    }

    @Test
    void anOpenTopStoreyThatStairsLeadToGetsEpisodes() {
        MeshBuilder house =
                TestMeshes.walled(8, 5).box(new Box(0, 2, 1, 8, 2.1, 5)).box(new Box(5.2, 2, 0, 8, 2.1, 1));
        for (int step = 0; step < 14; step++) {
            house.box(new Box(1 + 0.3 * step, 0, 0, 1.3 + 0.3 * step, 0.15 * (step + 1), 1));
        }
        assertThat(levels(house.build())).contains(0L, 210L);
    }

    @Test
    void aGalleryUnderACeilingGetsEpisodes() {
        Mesh hall = TestMeshes.walled(6, 5)
                .box(new Box(0, 1.9, 0, 6, 2, 1.5))
                .box(slab(5))
                .build();
        assertThat(levels(hall)).containsExactly(0L, 200L);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5})
    void aLongCounterAndATableUnderACeilingGetNone(double angle) {
        Mesh kitchen = TestMeshes.walled(6, 5)
                .box(new Box(0, 0, 0, 5, 0.9, 0.7))
                .box(new Box(1, 0.7, 2, 5, 0.75, 3.2))
                .box(slab(2.6))
                .build();
        assertThat(levels(TestMeshes.turned(kitchen, angle))).containsExactly(0L);
    }

    @Test
    void theTopsOfThickWallsGetNone() {
        Mesh open = new MeshBuilder()
                .box(slab(0))
                .box(new Box(-0.5, 0, -0.5, 0, 2.5, 5))
                .box(new Box(0, 0, -0.5, 6, 2.5, 0))
                .build();
        assertThat(levels(open)).containsExactly(0L);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5})
    void theInsideOfASolidBlockGetsNone(double angle) {
        Mesh yard = TestMeshes.walled(8, 6).box(new Box(2, 0, 2, 6, 3, 4)).build();
        var floor = new Floor(TestMeshes.turned(yard, angle), TestMeshes.BODY);
        assertThat(floor.episodeArea()).isCloseTo(7.8 * 5.8 - 4.2 * 2.2, withinPercentage(3));
        assertThat(floor.leftOutArea()).as("its inside and its top").isCloseTo(2 * 3.8 * 1.8, withinPercentage(5));
    }

    @Test
    void roomsThatAreBoxesFacingOutwardsGetEpisodesIfThereIsNothingElse() {
        var rooms = new MeshBuilder();
        for (int x : new int[] {0, 5}) {
            Box room = new Box(x, 0, 0, x + 4, 3, 4);
            rooms.box(room).rectangle(room, 0.01, true);
        }
        assertThat(new Floor(rooms.build(), TestMeshes.BODY).episodeArea())
                .isCloseTo(2 * 3.8 * 3.8, withinPercentage(3));
    }

    @Test
    void aRaisedRoomWithOneOpenSideGetsEpisodes() {
        Mesh split = TestMeshes.walled(9, 4).box(new Box(5, 0, 0, 9, 0.6, 4)).build();
        assertThat(levels(split)).containsExactly(0L, 60L);
    }
}
