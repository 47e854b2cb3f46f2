package dev.canter.backends.nav.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.common.BadInputException;
import dev.canter.env.Dataset;
import dev.canter.env.EnvOptions;
import dev.canter.env.Outcome;
import dev.canter.env.TrainingState;
import dev.canter.env.settings.Binder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What training and evaluation make of impossible episodes, and of splits that overlap. */
class DatasetsTest {
    private static final EnvOptions TRAINING = new EnvOptions(1);
    private static final EnvOptions EVALUATION = TRAINING.forEvaluation(1);
    private static final int OFF_THE_FLOOR = 50;
    private static final String PATH = "env.dataset.data_path";
    private static final String EVAL_SPLIT = "env.dataset.eval_split";

    private final NavigationFactory factory = new NavigationFactory();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream err = System.err;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeScenesAndCatchPrints() throws IOException {
        for (String name : List.of("a", "b")) {
            GltfBuilder.of(TestMeshes.walled(6, 4).build()).write(folder.resolve(name + ".glb"));
        }
        System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void restorePrints() {
        System.setErr(err);
    }

    /** Its id is its scene and the x of its start, and the walk is 5 m less that x. */
    private static String episode(String scene, int x) {
        return """
            {"episode_id": "%s%d", "scene_id": "%s.glb", "start_position": [%d, 0, 1],
             "start_rotation": [0, 0, 0, 1], "goals": [{"position": [5, 0, 1]}]}""".formatted(scene, x, scene, x);
    }

    private Path write(String name, String... episodes) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling(""));
        return Files.writeString(folder.resolve(name), "{\"episodes\": [" + String.join(",", episodes) + "]}");
    }

    /** Only the first scene is checked at the start. */
    private Map<String, Object> keys(Map<String, ?> more) {
        return EnvDriver.and(
                Map.of(
                        PATH,
                        folder.resolve("{split}.json"),
                        "env.dataset.scenes_dir",
                        folder,
                        "env.dataset.check_scenes",
                        1),
                more);
    }

    private NavigationSettings settings(Map<String, ?> more) {
        return Binder.bind(NavigationSettings.class, "env", keys(more));
    }

    /** The scene and the x of the start of each of the next episodes. */
    private static List<String> play(EnvDriver driver, int episodes) {
        List<String> played = new ArrayList<>();
        for (int i = 0; i < episodes; i++) {
            driver.env.reset();
            played.add(driver.row().episode.scene().id().name()
                    + Math.round(driver.row().episode.start().x()));
        }
        return played;
    }

    private List<String> printedLines() {
        return printed.toString(StandardCharsets.UTF_8).lines().toList();
    }

    @Test
    void trainingPassesOverALateImpossibleEpisodeAndNamesItOnce() throws IOException {
        Path file = write("train.json", episode("a", 1), episode("b", 1), episode("b", OFF_THE_FLOOR), episode("b", 2));
        assertThat(play(new EnvDriver(keys(Map.of("env.order.shuffle", false)), TRAINING), 6))
                .containsExactly("a1", "b1", "b2", "a1", "b1", "b2");
        assertThat(printedLines())
                .singleElement()
                .asString()
                .contains("Left out 1 of the 3", "episode b50 of " + file + " starts off the floor");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEnvironmentWhoseOnlySceneIsOfNoUseTurnsToTheOthersAndResumesExactly(boolean damaged) throws IOException {
        write("train.json", episode("a", 1), episode("a", 2), episode("a", 3), episode("b", OFF_THE_FLOOR));
        if (damaged) Files.writeString(folder.resolve("b.glb"), "cut short");
        // Each seed deals the first of two rows one of the scenes.
        for (int seed = 1; seed <= 4; seed++) {
            EnvOptions options = new EnvOptions(seed).withRowsPerRank(2);
            var whole = new EnvDriver(keys(Map.of()), options);
            assertThat(play(whole, 4)).containsOnly("a1", "a2", "a3");
            var resumed = new EnvDriver(keys(Map.of()), options);
            resumed.env.importState(whole.env.exportState());
            assertThat(play(resumed, 9)).isEqualTo(play(whole, 9));
        }
        assertThat(printedLines()).singleElement().asString().contains(damaged ? "b.glb cannot be used" : "b50");
    }

    @Test
    void trainingWithNoPossibleEpisodeIsRefused() throws IOException {
        write("train.json", episode("a", OFF_THE_FLOOR), episode("b", OFF_THE_FLOOR));
        assertThatThrownBy(() -> play(new EnvDriver(keys(Map.of("env.dataset.check_scenes", 0)), TRAINING), 1))
                .hasMessageContaining("none of the 2 episodes");
    }

    @Test
    void aSavedEpisodeThatHasBecomeImpossibleIsEnded() throws IOException {
        write("train.json", episode("a", 1), episode("b", 1));
        var before = new EnvDriver(keys(Map.of("env.order.shuffle", false)), TRAINING);
        assertThat(play(before, 2)).endsWith("b1");
        TrainingState saved = before.env.exportState();
        write("train.json", episode("a", 1), episode("b", OFF_THE_FLOOR));
        var after = new EnvDriver(keys(Map.of("env.order.shuffle", false)), TRAINING);
        after.env.importState(saved);
        assertThat(after.act(1).env.state().outcome(0)).isEqualTo(Outcome.TRUNCATED);
        assertThat(play(after, 2)).containsOnly("a1");
    }

    @Test
    void anEvaluationChecksEverySceneFirstAndCountsWhatItLeavesOut() throws IOException {
        Path file = write("val.json", episode("a", 1), episode("b", 1), episode("b", OFF_THE_FLOOR));
        assertThatThrownBy(() -> factory.dataset(settings(Map.of()), EVALUATION))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("episode b50 of " + file, "skip_bad_episodes");
        Dataset rest = factory.dataset(settings(Map.of("env.dataset.skip_bad_episodes", true)), EVALUATION)
                .orElseThrow();
        assertThat(List.of(rest.episodes(), rest.leftOut())).containsExactly(2L, 1L);
        assertThat(rest.describe()).last().asString().contains("episode b50 of " + file);
    }

    @Test
    void oneFileForBothSplitsIsRefusedUnlessThatFileOrSplitIsAskedFor() throws IOException {
        Path file = write("all.json", episode("a", 1), episode("a", 2));
        NavigationSettings both = settings(Map.of(PATH, file));
        for (Set<String> given : List.of(Set.<String>of(), Set.of(PATH, EVAL_SPLIT))) {
            assertThatThrownBy(() -> factory.requireHeldOut(both, both, given))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll(file + " has no {split}", "env.dataset.eval_split=train");
        }
        assertThatCode(() -> {
                    factory.requireHeldOut(both, both, Set.of(PATH));
                    factory.requireHeldOut(both, settings(Map.of(PATH, file, EVAL_SPLIT, "train")), Set.of());
                })
                .doesNotThrowAnyException();
        assertThat(factory.countTrainingEpisodes(both, both)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"link", "copy", "content"})
    void theTrainingEpisodesUnderAnotherNameAreRefused(String way) throws IOException {
        Path train = write("train.json", episode("a", 1), episode("b", 1));
        switch (way) {
            case "link" -> Files.createSymbolicLink(folder.resolve("val.json"), train);
            case "copy" -> write("val.json", episode("b", 1), episode("a", 1).replace("a1", "other"));
            default -> {
                // Main files in one folder share its files of single scenes.
                write("train.json");
                write("val.json");
                write("content/first.json", episode("a", 1), episode("b", 1));
            }
        }
        assertThatThrownBy(() -> factory.requireHeldOut(settings(Map.of()), settings(Map.of()), Set.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the same ones for both values of {split}");
    }

    @Test
    void aSplitThatSharesSomeEpisodesIsCounted() throws IOException {
        write("train.json", episode("a", 1), episode("a", 2), episode("a", 3));
        write("val.json", episode("a", 2), episode("a", 4), episode("b", 1));
        factory.requireHeldOut(settings(Map.of()), settings(Map.of()), Set.of());
        assertThat(factory.countTrainingEpisodes(settings(Map.of()), settings(Map.of())))
                .isOne();
    }

    @Test
    void otherScenesOfTheSameFileAreHeldOutAndTheTrainingSetNeedNotBeThere() throws IOException {
        Path file = write("all.json", episode("a", 1), episode("b", 1));
        NavigationSettings inB = settings(Map.of(PATH, file, "env.dataset.content_scenes", "b"));
        for (NavigationSettings training :
                List.of(settings(Map.of(PATH, file, "env.dataset.content_scenes", "a")), settings(Map.of()))) {
            factory.requireHeldOut(training, inB, Set.of());
            assertThat(factory.countTrainingEpisodes(training, inB)).isZero();
        }
    }

    @Test
    void generatedHousesAreCountedToo() {
        var usual = Binder.bind(NavigationSettings.class, "env", Map.of());
        var onVal = Binder.bind(NavigationSettings.class, "env", Map.of("env.dataset.split", "val"));
        assertThat(factory.countTrainingEpisodes(usual, usual)).isZero();
        assertThat(factory.countTrainingEpisodes(onVal, onVal)).isEqualTo(1000);
    }
}
