package dev.canter.backends.nav.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.episodes.EpisodeSet;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.MeshBuilder;
import dev.canter.backends.nav.mesh.SceneObject;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.env.EnvOptions;
import dev.canter.env.settings.Binder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The generated houses are a benchmark: these hold its difficulty, and that it never changes. */
class GeneratedHousesTest {
    @Test
    void housesHaveFourToEightFurnishedRooms() {
        Set<Long> counts = new HashSet<>();
        Set<String> kinds = new HashSet<>();
        for (int seed = 0; seed < 200; seed++) {
            List<SceneObject> objects = HouseGenerator.build(seed).objects();
            counts.add(objects.stream()
                    .filter(object -> object.name().equals("room"))
                    .count());
            objects.forEach(object -> kinds.add(object.category()));
        }
        assertThat(counts).containsExactlyInAnyOrder(4L, 5L, 6L, 7L, 8L);
        assertThat(kinds).containsAll(HouseGenerator.CATEGORIES);
        assertThat(HouseGenerator.CATEGORIES).hasSize(6);
    }

    @Tag("slow")
    @Test
    void validationWalksAreLongAndHeadingForTheGoalIsNotEnough() {
        var driver = new EnvDriver(Map.of());
        double shortest = 0;
        double successes = 0;
        for (int episode = 0; episode < 200; episode++) {
            shortest += driver.begin(episode).shortest();
            successes += driver.seek().metric("success");
        }
        assertThat(shortest / 200).isGreaterThanOrEqualTo(6);
        assertThat(successes / 200).isBetween(0.05, 0.55);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFollowerSucceedsInEveryEpisode(boolean objects) {
        var driver = new EnvDriver(objects ? EnvDriver.OBJECTNAV : Map.of());
        Set<Integer> sought = new HashSet<>();
        for (int episode = 0; episode < 60; episode++) {
            assertThat(driver.begin(episode).shortest()).isBetween(objects ? 2.0 : 3.0, 30.0);
            sought.add(driver.row().episode.objectId());
            assertThat(driver.follow().metric("success")).isOne();
            assertThat(driver.metric("spl")).isBetween(0.8, 1.0);
        }
        assertThat(sought).hasSize(objects ? 6 : 1);
    }

    @Test
    void housesAndTheirEpisodesStayAsTheyAre() {
        assertThat(Arrays.hashCode(HouseGenerator.build(1).positions())).isEqualTo(-286379439);
        assertThat(new EnvDriver(Map.of()).begin(7).shortest()).isCloseTo(4.922890, within(1e-6));
        assertThat(new EnvDriver(EnvDriver.OBJECTNAV).begin(7).shortest()).isCloseTo(5.531453, within(1e-6));
    }

    @Test
    void noValidationHouseIsTrainedIn() {
        var settings = Binder.defaults(NavigationSettings.class);
        List<Long> training = seeds(settings.episodes(new EnvOptions(1)));
        assertThat(seeds(settings.episodes(new EnvOptions(1).forEvaluation(1))))
                .hasSize(100)
                .doesNotContainAnyElementsOf(training);
    }

    private static List<Long> seeds(EpisodeSet episodes) {
        return episodes.scenes().stream().map(id -> ((SceneId.House) id).seed()).toList();
    }

    @Test
    void anObjectIsNotFoundThroughAWall() {
        MeshBuilder mesh = TestMeshes.walled(8, 6).box(new Box(4, 0, 0, 4.1, 2.5, 4));
        int first = mesh.vertices();
        mesh.box(new Box(3.5, 0, 1, 4, 0.9, 1.5)).name("Chair_1", first);
        float[] points = new NavScene(new SceneId.House(false, 0), mesh.build(), TestMeshes.BODY)
                .objects("chair")
                .all()
                .getFirst()
                .viewPoints();
        assertThat(points).hasSizeGreaterThan(150);
        for (int at = 0; at < points.length; at += 3) assertThat(points[at]).isBetween(2.5f, 4f);
    }
}
