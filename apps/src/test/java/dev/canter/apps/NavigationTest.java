package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class NavigationTest {
    private static final List<String> TINY = List.of(
            "num_updates=2",
            "rl.ppo.num_steps=16",
            "rl.ppo.num_mini_batch=1",
            "policy.memory_size=8",
            "env.max_episode_steps=10");

    @TempDir
    private Path folder;

    /** One file, which is trained on and scored. */
    private List<String> dataset(int scenes, int episodes) {
        List<String> houses = IntStream.range(0, scenes)
                .mapToObj(number -> "builtin:house-val-" + number)
                .toList();
        canter("episodes", houses, "--count", episodes, "--out", folder.resolve("all.json.gz"))
                .succeeds();
        return List.of("env.dataset.data_path=" + folder.resolve("all.json.gz"), "env.dataset.eval_split=train");
    }

    private static List<String> played(Path run) throws IOException {
        return Files.readAllLines(
                        run.resolve("eval").resolve(run.resolve("eval").toFile().list()[0]))
                .stream()
                .map(line -> TestRuns.parse(line).get("name").asText())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "3, 8", "100, 8"})
    void anyNumberOfScenesTrainsAndEachEpisodeIsScoredOnce(int scenes, int rows) throws IOException {
        Path run = folder.resolve("run");
        String log = canter(
                        "train",
                        "pointnav-blind",
                        TINY,
                        dataset(scenes, 2),
                        "num_environments=" + rows,
                        "--run-dir",
                        run)
                .succeeds()
                .err();
        assertThat(log)
                .contains(
                        "Episodes: " + 2 * scenes + " in " + scenes + " scene",
                        "environment " + (rows - 1) + ": house-val-");
        assertThat(canter("eval", run, "--episodes", 5000, "--json")
                        .json()
                        .get("episodes")
                        .asInt())
                .isEqualTo(2 * scenes);
        assertThat(played(run)).hasSize(2 * scenes).doesNotHaveDuplicates();
    }

    @Test
    void onlyAWholeDatasetIsRepeated() throws IOException {
        Path run = folder.resolve("run");
        canter("train", "pointnav-blind", TINY, dataset(1, 2), "num_environments=1", "--run-dir", run)
                .succeeds();
        canter("eval", run, "eval.episodes=-1", "eval.repeats=2").succeeds();
        assertThat(played(run)).containsExactly("house-val-0 #0", "house-val-0 #1", "house-val-0 #0", "house-val-0 #1");
        canter("eval", run, "eval.episodes=1", "eval.repeats=2").isRefused("eval.repeats = 2");
        canter("train", "cartpole", "eval.interval=1", "eval.episodes=-1", "--run-dir", folder.resolve("pole"))
                .isRefused("has no dataset");
    }

    @Test
    void theTrainingFileIsScoredOnlyWhenAskedForAndThenWithItsCount() {
        Path run = folder.resolve("run");
        String file = dataset(1, 3).getFirst();
        canter("train", "pointnav-blind", TINY, file, "eval.interval=1", "--run-dir", run)
                .isRefused("has no {split}");
        assertThat(run).doesNotExist();
        canter("train", "pointnav-blind", TINY, file, "num_environments=1", "--run-dir", run)
                .succeeds();
        canter("train", "pointnav-blind", "num_updates=3", "eval.interval=1", "--run-dir", run)
                .isRefused("has no {split}");
        canter("eval", run).isRefused("has no {split}", "env.dataset.eval_split=train");
        canter("eval", run, "--watch").isRefused("has no {split}");
        canter("eval", run, "env.dataset.split=val").isRefused("has no {split}");
        assertThat(canter("eval", run, "env.dataset.eval_split=train")
                        .succeeds()
                        .out())
                .contains("the dataset has 3 training episodes");
        assertThat(canter("eval", run, file, "--json").json().get("trained_on").asInt())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"ppo, thread", "ver, process"})
    void theRunsLogNamesAnImpossibleEpisodeThatTrainingPassesOver(String trainer, String isolation) throws IOException {
        Path file = folder.resolve("train.json");
        canter("episodes", "builtin:house-val-0", "--count", 3, "--out", file).succeeds();
        Files.writeString(file, Files.readString(file).replaceFirst("(start_position\":\\[)[^,]*", "$1500"));
        Path run = folder.resolve("run");
        canter(
                        "train",
                        "pointnav-blind",
                        TINY,
                        "env.dataset.data_path=" + file,
                        "env.dataset.check_scenes=0",
                        "trainer_name=" + trainer,
                        "env.isolation=" + isolation,
                        "env.workers=2",
                        "num_environments=2",
                        "--run-dir",
                        run)
                .succeeds();

        assertThat(run.resolve("train.log"))
                .content()
                .containsOnlyOnce("Left out 1 of the 3")
                .contains("episode 0 of " + file);
    }

    @Test
    void splitsDrawnWithoutASeedDifferAndAScoreCountsWhatItLeavesOut() throws IOException {
        for (String split : List.of("train", "val")) {
            canter("episodes", "builtin:house-val-0", "--count", 3, "--out", folder.resolve(split + ".json"))
                    .succeeds();
        }
        Path val = folder.resolve("val.json");
        Files.writeString(val, Files.readString(val).replaceFirst("(start_position\":\\[)[^,]*", "$1500"));
        Path run = folder.resolve("run");
        String files = "env.dataset.data_path=" + folder.resolve("{split}.json");
        canter("train", "pointnav-blind", TINY, files, "num_environments=1", "--run-dir", run)
                .succeeds();
        canter("eval", run).isRefused("episode 0 of " + val);
        var score = canter("eval", run, "env.dataset.skip_bad_episodes=true", "--json")
                .json();
        assertThat(List.of("episodes", "left_out", "trained_on"))
                .map(field -> score.get(field).asInt())
                .containsExactly(2, 1, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pointnav-depth", "objectnav"})
    void aResumeGivesTheWeightsOfAnUnbrokenRun(String preset) {
        List<Object> train = List.of(
                "train",
                preset,
                "num_environments=3",
                "env.dataset.houses=5",
                "env.order.max_scene_repeat_steps=12",
                "rl.ppo.use_linear_lr_decay=false");
        canter(train, TINY, "num_updates=4", "threads=2", "--run-dir", folder.resolve("whole"))
                .succeeds();
        canter(train, TINY, "threads=1", "--run-dir", folder.resolve("parts")).succeeds();
        canter(train, TINY, "num_updates=4", "--run-dir", folder.resolve("parts"))
                .succeeds();
        assertThat(TestRuns.policy(folder.resolve("parts"))).isEqualTo(TestRuns.policy(folder.resolve("whole")));
    }

    @Test
    void aMissingDatasetIsRefusedBeforeAnythingIsWritten() {
        Path run = folder.resolve("run");
        canter("train", "objectnav", "env.dataset.data_path=" + folder.resolve("{split}.json.gz"), "--run-dir", run)
                .isRefused(folder.resolve("train.json.gz").toString(), "The preset objectnav needs none");
        assertThat(run).doesNotExist();
    }

    @Test
    void episodesLeavesAFileAloneUnlessForcedAndWritesNothingOnFailure() throws IOException {
        Path out = Files.writeString(folder.resolve("mine.json"), "mine");
        canter("episodes", "builtin:house-val-0", "--out", out).isRefused("--force");
        canter("episodes", "builtin:house-val-0", "gone.glb", "--count", 1, "--out", out, "--force")
                .isRefused("gone.glb");
        canter(
                        "episodes",
                        "builtin:house-val-0",
                        "--task",
                        "objectnav",
                        "--categories",
                        "piano",
                        "--out",
                        out,
                        "--force")
                .isRefused("piano", "sofa");
        canter("episodes", "builtin:house-val-0", "seed=2", "--out", out, "--force")
                .isRefused("env.body.radius");
        assertThat(folder.toFile().list()).containsExactly("mine.json");
        assertThat(out).hasContent("mine");
    }

    @Test
    void habitatsPoliciesOnlyChangeDefaults() {
        assertThat(canter("config", "env.id=navigation", "policy.name=PointNavResNetPolicy", "policy.memory_size=64")
                        .succeeds()
                        .out())
                .contains("encoder: resnet18", "memory: gru", "memory_size: 64", "encoder_size: 512", "shared: true");
        canter("config", "env.id=CartPole-v1", "policy.name=PointNavBaselinePolicy")
                .isRefused("pointgoal_with_gps_compass");
    }
}
