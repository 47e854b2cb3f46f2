package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.backends.mujoco.Mujoco;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example in {@code examples/robot}, as its user runs it. */
class RobotCommandsTest {
    private static final List<Object> TINY = List.of(
            "train",
            "../examples/robot/reach.yaml",
            "num_environments=4",
            "rl.ppo.num_steps=16",
            "env.max_episode_seconds=0.2",
            "rl.ppo.use_linear_lr_decay=false");

    @TempDir
    private Path run;

    @BeforeEach
    void needsMujoco() {
        assumeTrue(Mujoco.isInstalled(), "needs MuJoCo");
    }

    @Test
    void itTrainsFromYamlAloneAndReportsEveryTerm() throws IOException {
        canter(TINY, "num_updates=2", "--run-dir", run).succeeds();

        assertThat(run.resolve("config.yaml"))
                .content()
                .contains(Path.of("../examples/robot/arm.xml")
                        .toAbsolutePath()
                        .normalize()
                        .toString());
        JsonNode line = TestRuns.metrics(run).getLast();
        assertThat(Stream.of("far", "near", "action_rate")
                        .mapToDouble(term -> line.get("metrics/reward/" + term).asDouble())
                        .sum())
                .isCloseTo(line.get("reward").asDouble(), within(1e-6));
        assertThat(canter("eval", run, "--episodes", 2, "--json")
                        .json()
                        .get("metrics")
                        .fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "distance", "reward/far", "reward/near", "reward/action_rate", "curriculum/calm_down");
    }

    @Test
    void aResumeIsExactAndTakesANewRewardButNoNewObservation(@TempDir Path straight) {
        canter(TINY, "num_updates=4", "threads=1", "--run-dir", straight).succeeds();
        canter(TINY, "num_updates=2", "threads=2", "--run-dir", run).succeeds();
        canter("train", run.resolve("config.yaml"), "num_updates=4", "--run-dir", run)
                .succeeds();
        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(straight));

        canter(TINY, "num_updates=5", "env.observations.obs.clock.frequency=1", "--run-dir", run)
                .isRefused("env.observations.obs.clock is new");
        assertThat(canter(
                                TINY,
                                "num_updates=5",
                                "env.rewards.torque.weight=-1",
                                "env.rewards.far.enabled=false",
                                "--run-dir",
                                run)
                        .succeeds()
                        .err())
                .contains("env.rewards.torque: added", "env.rewards.far.enabled: true -> false");
    }

    @Test
    @Tag("slow")
    void aChangedModelIsRefusedUnlessThatOneCommandAcceptsIt(@TempDir Path models) throws IOException {
        Path arm = Files.copy(Path.of("../examples/robot/arm.xml"), models.resolve("arm.xml"));
        Path scene = Files.writeString(models.resolve("scene.xml"), "<mujoco><include file='arm.xml'/></mujoco>");
        Path moved = Files.createDirectory(models.resolve("moved"));
        Files.copy(arm, moved.resolve("arm.xml"));
        Files.copy(scene, moved.resolve("renamed.xml"));
        List<Object> train = Stream.concat(TINY.stream(), Stream.of("env.model=" + scene, "--run-dir", run))
                .toList();
        List<Object> eval = List.of("eval", run, "--episodes", 1);
        String accept = "env.accept_changed_model=true";
        canter(train, "num_updates=1").succeeds();

        Files.writeString(arm, Files.readString(arm).replace("500", "900"));
        canter(train, "num_updates=2").isRefused(arm + ";");
        canter(eval).isRefused(arm + ";");
        canter("play", run, "--output", models.resolve("arm.mp4")).isRefused(arm + ";");
        canter(eval, "env.model=" + moved.resolve("renamed.xml")).succeeds();
        canter(eval, accept).succeeds();
        assertThat(canter(train, "num_updates=2", accept).succeeds().err())
                .contains("Changed env.model: the model differs");
        canter(eval).succeeds();

        Files.writeString(arm, Files.readString(arm).replace("900", "700"));
        canter(train, "num_updates=3").isRefused(accept);
        canter(eval).isRefused(accept);
    }

    @Test
    @Tag("slow")
    void workerProcessesPlayTheSameTask(@TempDir Path inline) {
        canter(TINY, "num_updates=2", "--run-dir", inline).succeeds();
        canter(TINY, "num_updates=2", "env.isolation=process", "env.workers=2", "--run-dir", run)
                .succeeds();

        assertThat(TestRuns.policy(run)).isEqualTo(TestRuns.policy(inline));
    }

    @Test
    @Tag("slow")
    void theArmLearnsToReach() {
        canter("train", "../examples/robot/reach.yaml", "total_num_steps=1.5e5", "--run-dir", run)
                .succeeds();

        assertThat(canter("eval", run, "--episodes", 20, "--json")
                        .json()
                        .get("metrics")
                        .get("distance")
                        .asDouble())
                .isLessThan(0.1);
    }
}
