package dev.canter.apps;

import static dev.canter.apps.Invocation.canter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.canter.trainer.yaml.YamlDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HabitatTest {
    private static final String BASE = """
            # @package _global_
            defaults:
              - /benchmark/nav/pointnav: pointnav_houses
              - /habitat_baselines: habitat_baselines_rl_config_base
            """;
    private static final String CAMERAS = "habitat.simulator.agents.main_agent.sim_sensors.";

    @TempDir
    private Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static Map<String, String> config(Object... arguments) {
        Map<String, String> values = new HashMap<>();
        YamlDocument.parse(
                        "the output",
                        canter("config", List.of(arguments)).succeeds().out())
                .entries()
                .forEach((key, entry) -> values.put(key, String.valueOf(entry.value())));
        return values;
    }

    @ParameterizedTest
    @CsvSource({
        "pointnav/ppo_pointnav_example, 1, 1000000, -1, resnet18, habitat-test-scenes",
        "pointnav/ppo_pointnav.yaml, 6, 75000000, -1, resnet18, gibson",
        "pointnav/ppo_pointnav_habitat_iccv19, 6, 75000000, -1, simple_cnn, gibson",
        "pointnav/ddppo_pointnav, 4, 2500000000, -1, resnet50, gibson",
        "objectnav/ddppo_objectnav_hm3d, 4, -1, 270000, resnet50, hm3d"
    })
    void theShippedExperimentsResolveAndAnExplicitLengthBeatsTheDefault(
            String name, String rows, String steps, String updates, String encoder, String data) {
        Map<String, String> config = config(name);
        assertThat(config)
                .contains(
                        entry("num_environments", rows),
                        entry("total_num_steps", steps),
                        entry("num_updates", updates),
                        entry("policy.encoder", encoder),
                        entry("seed", "100"),
                        entry("rl.ppo.normalize_rewards", "false"));
        assertThat(config.get("env.dataset.data_path")).contains("/" + data + "/v1/{split}/");
    }

    @Test
    void theObjectNavBenchmarkSetsAgentCamerasAndScores() throws IOException {
        assertThat(config(
                        write("mine.yaml", BASE.replace("pointnav: pointnav_houses", "objectnav: objectnav_mp3d")),
                        "habitat_baselines.num_environments=1"))
                .contains(
                        entry("env.task", "objectnav"),
                        entry("env.motion.actions", "[stop, move_forward, turn_left, turn_right, look_up, look_down]"),
                        entry("env.senses.sensors", "[rgb, depth, objectgoal, compass, gps]"),
                        entry("env.senses.categories", "21"),
                        entry("env.motion.allow_sliding", "false"),
                        entry("env.body.radius", "0.18"),
                        entry("env.score.distance_to", "view_points"),
                        entry("env.score.success_distance", "0.1"),
                        entry("env.senses.depth.min_depth", "0.5"),
                        entry("env.max_episode_steps", "500"));
    }

    @Test
    void filesBesideTheUsersAreComposedInOrder() throws IOException {
        write("config/mine/common.yaml", "# @package habitat_baselines.rl.ppo\nlr: 1e-3\ngamma: 0.9\ntau: ${.gamma}");
        write(
                "config/habitat/task/lab_sensors/feeler.yaml",
                "feeler: {type: ProximitySensor, max_detection_radius: 1.5}");
        Path file = write("config/mine/run.yaml", (BASE + """
                  - common
                  - /habitat/task/lab_sensors: [feeler, gps_sensor]
                  - optional /local: absent
                  - override /habitat/simulator/sensor_setups@habitat.simulator.agents.main_agent: depth_agent
                  - _self_
                habitat_baselines:
                  rl: {ppo: {lr: 2e-3}}
                  tensorboard_dir: tb-${habitat.seed}
                """).replace("\n", "\r\n"));
        assertThat(config(file, "habitat.seed=7", "threads=1"))
                .contains(
                        entry("rl.ppo.lr", "0.002"),
                        entry("rl.ppo.tau", "0.9"),
                        entry("tensorboard_dir", "tb-7"),
                        entry("threads", "1"),
                        entry("env.senses.sensors", "[depth, pointgoal_with_gps_compass, proximity, gps]"),
                        entry("env.senses.max_detection_radius", "1.5"),
                        entry("policy.normalize_observations", "false"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "habitat_baselines.total_num_steps=2.5e9; num_updates; -1",
                "++habitat_baselines.checkpoint_interval=7; num_checkpoints; -1",
                "~habitat.simulator.agents.main_agent.sim_sensors.rgb_sensor; env.senses.sensors; [depth, "
                        + "pointgoal_with_gps_compass]",
                "habitat_baselines.force_blind_policy=True; env.senses.sensors; [pointgoal_with_gps_compass]",
                "habitat.gym.obs_keys=[depth]; env.senses.sensors; [depth]",
                "habitat/dataset/pointnav=gibson_0_plus; env.dataset.split; train_extra_large",
                "habitat/simulator/sensor_setups=rgb_agent; env.senses.sensors; [rgb, pointgoal_with_gps_compass]",
                "+habitat/task/actions=look_up; env.motion.actions; [stop, move_forward, turn_left, "
                        + "turn_right, look_up]",
                "+habitat_baselines/rl/policy/obs_transforms=center_cropper_base; policy.crop; [256, 256]",
                "habitat.dataset.content_scenes=[*]; env.dataset.content_scenes; [*]",
                "habitat_baselines.rl.ddppo.backbone=se_resneXt50; policy.encoder; se_resnext50"
            })
    void overridesAreHydras(String override, String key, String value) throws IOException {
        assertThat(config(write("mine.yaml", BASE), "habitat_baselines.num_environments=1", override))
                .containsEntry(key, value);
    }

    @Test
    void aKeyWithNoMeaningGetsOneNote() throws IOException {
        String err = canter(
                        "config",
                        write("mine.yaml", BASE + "habitat_baselines: {verbose: false, num_environments: 1}"),
                        "habitat_baselines.verbose=True")
                .succeeds()
                .err();
        assertThat(err).hasLineCount(1).contains("habitat_baselines.verbose has no effect");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "habitat_baselines.rl.agent.type=MultiAgentAccessMgr; MultiAgentAccessMgr is not supported",
                "habitat_baselines.rl.ddppo.backbone=resnet50_clip_avgpool; resnet50_clip_avgpool is not supported",
                "+habitat_baselines/rl/auxiliary_losses=cpca; cpca is not supported",
                "+habitat_baselines.rl.auxiliary_losses.cpca.k=20; auxiliary_losses.cpca is not supported",
                "+habitat.task.lab_sensors.photo.type=ImageGoalSensor; photo = ImageGoalSensor is not supported",
                "+habitat.task.measurements.force.type=RobotForce; RobotForce is not supported",
                CAMERAS + "depth_sensor.noise_model=RedwoodDepthNoiseModel; Redwood",
                "habitat.task.type=RearrangePickTask-v0; RearrangePickTask-v0 is not supported",
                "habitat_baselines.rl.ppo.gama=0.9; Did you mean habitat_baselines.rl.ppo.gamma?",
                "habitat_baselines.rl.ppo.lr=fast; from habitat_baselines.rl.ppo.lr in the command line",
                "habitat.seed=${habitat.seed}; refers to itself",
                "habitat.seed=???; is required",
                "benchmark/nav/pointnav=pointnav_gibsen; Did you mean pointnav_gibson?",
                "benchmark/nav/objectnav=objectnav_hm3d; no defaults list has it",
                "habitat_baselines.evaluate=True; which this command does not do",
                "~habitat.nothing; removes nothing"
            })
    void whatIsUnsupportedOrUnknownIsRefusedByName(String override, String message) throws IOException {
        canter("config", write("mine.yaml", BASE), override).isRefused(message);
    }

    @Test
    void faultyFilesAreRefused() throws IOException {
        canter("config", write("loop.yaml", "defaults: [loop]")).isRefused("loop includes itself");
        canter("config", write("bare.yaml", "habitat_baselines.num_updates: 3"))
                .isRefused("habitat_baselines_rl_config_base", "benchmark");
        canter("config", write("old.yaml", "BASE_TASK_CONFIG_PATH: pointnav.yaml"))
                .isRefused("before 0.2.3");
        canter("config", write("both.yaml", BASE + "habitat_baselines: {num_updates: 3, total_num_steps: 9}"))
                .isRefused("exactly one");
        canter("--config-name=pointnav/ppo_pointnaw.yaml").isRefused("Did you mean pointnav/ppo_pointnav?");
        canter(
                        "--exp-config",
                        "habitat-baselines/habitat_baselines/config/pointnav/ppo_pointnav.yaml",
                        "--run-type",
                        "train",
                        CAMERAS + "rgb_sensor.width=8")
                .isRefused("data/datasets/pointnav/gibson/v1/train/train.json.gz", "pointnav-depth");
    }

    @Test
    void anExperimentTrainsResumesAndEvaluatesInItsOwnFolders() throws IOException {
        Path file = write("mine.yaml", BASE + """
                habitat.environment.max_episode_steps: 6
                habitat_baselines:
                  checkpoint_folder: %1$s/weights
                  eval_ckpt_path_dir: %1$s/weights
                  tensorboard_dir: %1$s/events
                  video_dir: %1$s/films
                  log_file: %1$s/my.log
                  num_environments: 2
                  num_updates: 2
                  num_checkpoints: 2
                  test_episode_count: 2
                  rl.ppo.hidden_size: 8
                  rl.policy.main_agent.name: PointNavBaselinePolicy
                """.formatted(folder));
        List<String> small = List.of(
                CAMERAS + "rgb_sensor={width: 36, height: 36}",
                CAMERAS + "depth_sensor={width: 36, height: 36}",
                "env.dataset.houses=2");
        canter("--config-name", "mine", "--config-path", folder, small, "--run-dir", folder.resolve("run"))
                .succeeds();
        assertThat(folder.resolve("weights/ckpt.1.safetensors")).exists();
        assertThat(folder.resolve("events")).isNotEmptyDirectory();
        assertThat(folder.resolve("my.log")).isNotEmptyFile();

        // The cameras' sizes come from the checkpoints, and the split from the command line.
        Invocation all = canter("--exp-config", file, "--run-type", "eval", "habitat_baselines.eval.split=train")
                .succeeds();
        assertThat(all.out()).hasLineCount(2).contains("2 sampled episodes");
        assertThat(all.err()).contains("in 2 scenes");

        canter(
                        "habitat_baselines.evaluate=True",
                        "--config-name=" + file,
                        "habitat_baselines.eval.video_option=[disk]",
                        "habitat_baselines.eval_ckpt_path_dir=" + folder.resolve("weights/ckpt.0.safetensors"),
                        "eval.video_width=64",
                        "eval.video_height=36")
                .succeeds();
        assertThat(folder.resolve("films").toFile().list()).hasSize(2);
        assertThat(folder.resolve("events/videos")).doesNotExist();

        assertThat(canter("--config-name=" + file, small, "habitat_baselines.num_updates=3")
                        .succeeds()
                        .err())
                .contains("at step 20, update 2");
    }
}
