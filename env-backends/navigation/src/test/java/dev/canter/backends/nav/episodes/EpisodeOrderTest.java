package dev.canter.backends.nav.episodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.env.EnvOptions;
import dev.canter.env.settings.Binder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EpisodeOrderTest {
    private record Counted(List<Integer> counts) implements EpisodeSet {
        @Override
        public List<SceneId> scenes() {
            return IntStream.range(0, counts.size())
                    .<SceneId>mapToObj(number -> new SceneId.House(false, number))
                    .toList();
        }

        @Override
        public int count(int scene) {
            return counts.get(scene);
        }

        @Override
        public void setUp(int scene, int index, EpisodeSampler sampler, ActiveEpisode episode) {
            throw new AssertionError("an order loads no scene");
        }

        @Override
        public String origin() {
            return "counts";
        }
    }

    /** As "a0", "b3". */
    private static List<String> play(Map<String, ?> keys, int steps, int episodes, Integer... counts) {
        var random = new Random(1);
        var order = new EpisodeOrder(
                Binder.bind(OrderSettings.class, "", keys),
                new Counted(List.of(counts)),
                IntStream.range(0, counts.length).toArray(),
                random);
        List<String> played = new ArrayList<>();
        while (played.size() < episodes) {
            order.next(random);
            played.add(Character.toString('a' + order.scene()) + order.index());
            for (int step = 0; step < steps; step++) order.countStep();
        }
        return played;
    }

    private static List<Integer> runs(List<String> played) {
        String scenes = played.stream().map(name -> name.substring(0, 1)).collect(Collectors.joining());
        return Pattern.compile("(.)\\1*")
                .matcher(scenes)
                .results()
                .map(run -> run.group().length())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"true, true, -1", "true, false, -1", "false, true, -1", "true, true, 2", "true, false, 1"})
    void eachPassPlaysEveryEpisodeOnce(boolean shuffle, boolean grouped, int limit) {
        List<String> played = play(
                Map.of("shuffle", shuffle, "group_by_scene", grouped, "max_scene_repeat_episodes", limit),
                1,
                60,
                9,
                1,
                20);
        assertThat(played.subList(0, 30))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(played.subList(30, 60));
        assertThat(played.subList(0, 30).equals(played.subList(30, 60))).isEqualTo(!shuffle);
        assertThat(runs(played.subList(0, 30)).size() == 3).isEqualTo(grouped && limit == -1);
    }

    @Test
    void aForcedSwitchSendsTheRestOfASceneToTheBack() {
        assertThat(play(Map.of("shuffle", false, "max_scene_repeat_episodes", 2), 1, 9, 5, 1, 3))
                .containsExactly("a0", "a1", "b0", "c0", "c1", "a2", "a3", "c2", "a4");
    }

    @Test
    void theStepLimitVariesWithinItsRange() {
        List<Integer> runs = runs(play(Map.of("max_scene_repeat_steps", 100), 1, 5000, 5000, 5000, 5000));
        assertThat(runs.subList(0, runs.size() - 1))
                .allMatch(run -> run >= 80 && run <= 120)
                .anyMatch(run -> run < 90)
                .anyMatch(run -> run > 110);
    }

    @Test
    void aSampleStaysTheSameOverPasses() {
        assertThat(Set.copyOf(play(Map.of("num_episode_sample", 7), 1, 70, 50, 50)))
                .hasSize(7);
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "3, 8", "100, 8", "8, 8"})
    void everyRankUsesEverySceneAndNoneTwiceWithoutNeed(int scenes, int rows) {
        var assignment = new SceneAssignment(scenes, new EnvOptions(5).withRowsPerRank(rows));
        for (int first : new int[] {0, rows}) {
            List<int[]> assignments = IntStream.range(first, first + rows)
                    .mapToObj(assignment::scenesOf)
                    .toList();
            assertThat(assignments)
                    .allMatch(assigned -> assigned.length >= Math.max(1, scenes / rows)
                            && assigned.length <= Math.ceilDiv(scenes, rows));
            Map<Integer, Long> uses = assignments.stream()
                    .flatMap(assigned -> Arrays.stream(assigned).boxed())
                    .collect(Collectors.groupingBy(scene -> scene, Collectors.counting()));
            assertThat(uses).hasSize(scenes);
            assertThat(uses.values()).allMatch(count -> count >= rows / scenes && count <= Math.ceilDiv(rows, scenes));
        }
    }

    @Test
    void numbersCoverTheScenesFirstAndEachEpisodeOnce() {
        var numbering = new EpisodeNumbering(new Counted(List.of(5, 1, 3)));
        assertThat(LongStream.range(0, 10)
                        .mapToObj(
                                number -> Character.toString('a' + numbering.scene(number)) + numbering.index(number)))
                .containsExactly("a0", "b0", "c0", "a1", "a2", "c1", "c2", "a3", "a4", "a0");
    }

    @Test
    void aShuffleIsAPermutationOfAnySize() {
        for (int size = 1; size < 300; size++) {
            int count = size;
            assertThat(IntStream.range(0, count)
                            .map(place -> Shuffle.at(place, count, count))
                            .sorted()
                            .toArray())
                    .isEqualTo(IntStream.range(0, count).toArray());
        }
    }
}
