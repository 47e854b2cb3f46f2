package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.backends.mujoco.Mujoco;
import dev.canter.env.Action;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.deploy.PolicyEpisode;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.trainer.Training;
import dev.canter.trainer.config.Settings;
import dev.canter.transport.ranks.Deadlines;
import dev.canter.transport.ranks.LocalRanks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as each format version wrote them. They are never regenerated: a new version adds its own beside them. */
class StoredFilesTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/stored/format-1");
    private static final Path FORMAT_2 = Path.of("src/test/resources/stored/format-2");

    @TempDir
    private Path folder;

    @Test
    void aRunOfFormat1IsEvaluatedExportedAndResumed() throws IOException {
        Path run = copy(FORMAT_1.resolve("run"));

        for (String file : List.of("latest", "ckpt.0")) {
            JsonNode score = canter(
                            "eval", run.resolve("checkpoints/" + file + ".safetensors"), "--episodes", 5, "--json")
                    .json();
            assertThat(score.get("reward").asDouble()).isEqualTo(9.2, within(1e-9));
        }
        assertExportsAndResumes(run);
        assertThat(TrainedPolicy.load(TestRuns.latest(run)).policy().spec())
                .as("it goes on clipping its inputs")
                .isEqualTo(TrainedPolicy.load(TestRuns.latest(FORMAT_1.resolve("run")))
                        .policy()
                        .spec());
    }

    @Test
    void aRunOfFormat2IsEvaluatedExportedAndResumed() throws IOException {
        Path run = copy(FORMAT_2.resolve("run"));

        assertThat(canter("eval", run, "--episodes", 5, "--json")
                        .json()
                        .get("reward")
                        .asDouble())
                .isEqualTo(-61.860092, within(1e-4));
        assertExportsAndResumes(run);
    }

    @Test
    void aRunOfTwoRanksThatStoppedInAnEvaluationMakesItUpAndGoesOn() throws IOException {
        Path run = copy(FORMAT_1.resolve("two-ranks"));
        assertThat(CheckpointFile.read(TestRuns.latest(run)).metadata()).containsKey("unreported_update");
        assertThat(TestRuns.metrics(run)).hasSize(1);
        Settings settings = Settings.empty().withOverrides(List.of("env.id=CartPole-v1", "eval.episodes=2"));
        Duration patience = Duration.ofSeconds(60);

        try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
            LocalRanks.inThisProcess(2, folder, new Deadlines(patience, patience, patience)).stream()
                    .map(group -> Training.of(settings).runFolder(run).quiet().ranks(group))
                    .map(training -> CompletableFuture.supplyAsync(training::run, threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(Files.readString(run.resolve("train.log")))
                .contains("at step 128, update 2")
                .doesNotContain("Episodes restart", "Changed ranks");
        assertThat(TestRuns.metrics(run))
                .map(line -> line.get("step").asInt(), line -> line.has("eval_reward/average_reward"))
                .containsExactly(tuple(64, false), tuple(128, true), tuple(192, false), tuple(256, true));
        assertThat(TestRuns.metrics(run).get(1).get("learner/value_loss").asDouble())
                .isEqualTo(0.3443223603830007);
        assertThat(TestRuns.metrics(run))
                .map(line -> line.get("episodes").asInt())
                .startsWith(2, 3);
    }

    @Test
    void aNavigationRunOfFormat1GoesOnInTheMiddleOfItsEpisodes() throws IOException {
        Path run = copy(FORMAT_1.resolve("navigation"));
        assertThat(canter("train", "env.id=navigation", "num_updates=2", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("at step 2, update 1");
        List<Object> unbroken = List.of("train", run.resolve("config.yaml"), "--run-dir", folder.resolve("unbroken"));
        canter(unbroken).succeeds();
        assertThat(CheckpointFile.read(TestRuns.latest(run)).tensors().get("environments.rows"))
                .isNotNull()
                .isEqualTo(CheckpointFile.read(TestRuns.latest(folder.resolve("unbroken")))
                        .tensors()
                        .get("environments.rows"));
    }

    @Test
    @Tag("slow")
    void aRobotRunOfFormat1KeepsTermsThatANewRunIsRefusedFor() throws IOException {
        assumeTrue(Mujoco.isInstalled(), "needs MuJoCo");
        Path run = copy(FORMAT_1.resolve("robot"));
        String model = "env.model=" + run.resolve("model.xml");
        String[] unfit = Stream.of(
                        "actions.joint_velocity",
                        "actions.joint_position",
                        "observations.obs.contact",
                        "rewards.joint_limits",
                        "events.armature")
                .map(entry -> "env." + entry + " does not fit the model")
                .toArray(String[]::new);

        // The gains event now also reaches the velocity servo.
        var eval = canter(
                "eval", TestRuns.latest(run), model, "env.events.gains.enabled=false", "--episodes", 2, "--json");
        assertThat(eval.json().get("reward").asDouble()).isEqualTo(-2.3213728343234834, within(1e-6));
        assertThat(eval.err()).contains(unfit);
        assertThat(canter("play", TestRuns.latest(run), model, "--steps", 1, "--output", folder.resolve("arm.mp4"))
                        .succeeds()
                        .err())
                .contains(unfit);
        for (int updates : new int[] {3, 4}) {
            assertThat(canter("train", run.resolve("task.yaml"), "num_updates=" + updates, "--run-dir", run)
                            .succeeds()
                            .err())
                    .contains(unfit)
                    .doesNotContain("Episodes restart");
        }
        assertThat(canter("eval", run, "--episodes", 1).succeeds().err()).contains(unfit);
        canter("train", run.resolve("task.yaml"), "--run-dir", folder.resolve("new"))
                .isRefused("actuator a is no velocity servo");
    }

    @Test
    void aPolicyOfFormat1WithEveryKindOfLayerActsAsItDid() {
        PolicyEpisode episode =
                TrainedPolicy.load(FORMAT_1.resolve("every-layer.safetensors")).newEpisode();
        byte[] pixels = new byte[20 * 20 * 3];
        for (int i = 0; i < pixels.length; i++) pixels[i] = (byte) (7 * i);

        for (float[] expected : new float[][] {{0.028663248f, 0.0067680646f}, {0.037090432f, 0.0060159955f}}) {
            Action action = episode.act(out -> {
                out.put("rgb", pixels);
                out.put("goal", 1.5f, 0.5f);
                out.put("kind", new int[] {2});
                out.mask(false, true);
            });
            assertThat(action.discrete()).isEqualTo(1);
            assertThat(new float[] {action.continuous(0), action.continuous(1)})
                    .containsExactly(expected, within(1e-5f));
        }
    }

    private void assertExportsAndResumes(Path run) throws IOException {
        canter("export", run.resolve("checkpoints/best.safetensors"), "-o", folder.resolve("policy.onnx"))
                .succeeds();
        assertThat(canter("train", run.resolve("config.yaml"), "num_updates=5", "--run-dir", run)
                        .succeeds()
                        .err())
                .contains("at step 96, update 3")
                .doesNotContain("Episodes restart");
        assertThat(TestRuns.metrics(run))
                .map(line -> line.get("update").asInt())
                .containsExactly(1, 2, 3, 4, 5);
    }

    private Path copy(Path source) throws IOException {
        Path target = folder.resolve("run");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(source.relativize(file).toString()));
            }
        }
        return target;
    }
}
