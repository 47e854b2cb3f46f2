package dev.canter.backends.nav.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.nav.EpisodeGenerator;
import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.mesh.Box;
import dev.canter.backends.nav.mesh.Mesh;
import dev.canter.common.BadInputException;
import dev.canter.env.EnvOptions;
import dev.canter.env.Outcome;
import dev.canter.env.TrainingState;
import dev.canter.env.scene.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NavigationEnvTest {
    private static final int STOP = 0;
    private static final int FORWARD = 1;
    private static final int LEFT = 2;
    private static final int RIGHT = 3;
    private static final String GOAL = "pointgoal_with_gps_compass";

    @TempDir
    private Path folder;

    private EnvDriver driver(Mesh mesh, String start, double yaw, String goal, Map<String, ?> keys) throws IOException {
        GltfBuilder.of(mesh).write(folder.resolve("room.glb"));
        Path file = Files.writeString(
                folder.resolve("val.json"), """
                {"episodes": [{"episode_id": "e", "scene_id": "room.glb", "start_position": [%s],
                  "start_rotation": [0, %s, 0, %s], "goals": [{"position": [%s], "radius": 3}]}]}
                """.formatted(start, Math.sin(yaw / 2), Math.cos(yaw / 2), goal));
        return new EnvDriver(
                        EnvDriver.and(keys, Map.of("env.dataset.data_path", file, "env.dataset.scenes_dir", folder)))
                .begin(0);
    }

    private EnvDriver driver(String start, String goal, Map<String, ?> keys) throws IOException {
        return driver(TestMeshes.partitioned(), start, 0, goal, keys);
    }

    @Test
    void sensorsHaveHabitatsSigns() throws IOException {
        EnvDriver driver = driver(
                "3, 0, 3",
                "2, 0, 2",
                Map.of(
                        "env.motion.turn_angle",
                        90,
                        "env.senses.sensors",
                        GOAL + ",pointgoal,gps,compass,heading,proximity"));
        assertThat(driver.sensor(GOAL)).containsExactly(new float[] {1.4142f, 0.7854f}, within(1e-4f));
        driver.act(LEFT, FORWARD, FORWARD, FORWARD, FORWARD);
        assertThat(driver.sensor("compass")).containsExactly(new float[] {1.5708f}, within(1e-4f));
        assertThat(driver.sensor("heading")).containsExactly(new float[] {1.5708f}, within(1e-4f));
        assertThat(driver.sensor("gps")).containsExactly(new float[] {0, -1}, within(1e-4f));
        assertThat(driver.sensor(GOAL)).containsExactly(new float[] {1, -1.5708f}, within(1e-4f));
        assertThat(driver.sensor("pointgoal")).containsExactly(new float[] {1.4142f, 0.7854f}, within(1e-4f));
        assertThat(driver.sensor("proximity")).containsExactly(new float[] {1.9f}, within(1e-4f));
    }

    @Test
    void gpsAndCompassStartFromTheFirstPose() throws IOException {
        EnvDriver driver = driver(
                TestMeshes.partitioned(),
                "3, 0, 3",
                3,
                "2, 0, 2",
                Map.of(
                        "env.motion.turn_angle",
                        90,
                        "env.senses.sensors",
                        "gps,compass,heading",
                        "env.senses.gps_dimensions",
                        3));
        driver.act(FORWARD, LEFT, FORWARD, FORWARD);
        assertThat(driver.sensor("gps")).containsExactly(new float[] {-0.5f, 0, -0.25f}, within(1e-4f));
        assertThat(driver.sensor("compass")[0]).isCloseTo(1.5708f, within(1e-4f));
        assertThat(driver.sensor("heading")[0]).isCloseTo(3 + 1.5708f - 6.2832f, within(1e-4f));
    }

    @ParameterizedTest
    @CsvSource({"cartesian, 2, 2, -1, 0", "cartesian, 3, -1, 0.1, -2", "polar, 3, 2.2383, 0.4636, 1.5261"})
    void goalsHaveOtherFormats(String format, int dimensions, float first, float second, float third)
            throws IOException {
        EnvDriver driver = driver(
                "3, 0, 3",
                "2, 0.1, 1",
                Map.of("env.senses.goal_format", format, "env.senses.goal_dimensions", dimensions));
        assertThat(driver.sensor(GOAL))
                .containsExactly(Arrays.copyOf(new float[] {first, second, third}, dimensions), within(1e-4f));
    }

    /** The figures are those of a walk that Habitat recorded, into a corner at (0.874, -0.121). */
    @Test
    void anAgentSlidesAlongAWallAndSticksInACornerAsInHabitat() throws IOException {
        Mesh corner = TestMeshes.walled(0.1, 0.1)
                .box(new Box(0.5, 0, -0.5, 6, 0.1767, 4))
                .box(new Box(0.5, 0, -0.5, 6, 2.5, -0.2206))
                .box(new Box(0.5, 0, -0.5, 0.7741, 2.5, 4))
                .build();
        EnvDriver driver = driver(corner, "2.9086, 0.0724, 0.1395", Math.PI / 3, "3, 0.1767, 3", Map.of());
        FloorPoint position = driver.row().agent.position();
        driver.act(FORWARD, LEFT, RIGHT);
        assertThat(new double[] {position.x(), position.y(), position.z()})
                .containsExactly(new double[] {2.6921, 0.1767, 0.0145}, within(1e-4));
        driver.act(FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, LEFT, FORWARD);
        assertThat(position.x()).isCloseTo(0.9416, within(1e-3));
        assertThat(position.z()).isCloseTo(-0.1206, within(0.025));
        driver.act(FORWARD, LEFT, LEFT, FORWARD, FORWARD, STOP);
        assertThat(position.x()).isCloseTo(0.8741, within(0.025));
        assertThat(position.z()).isCloseTo(-0.1206, within(0.025));
    }

    @Test
    void theRewardIsSlackProgressAndAFlatBonus() throws IOException {
        EnvDriver driver = driver("3, 0, 3", "3, 0, 2.4", Map.of("env.motion.turn_angle", 180));
        assertThat(driver.act(LEFT, FORWARD).env.state().reward(0)).isCloseTo(-0.26f, within(1e-5f));
        assertThat(driver.act(LEFT).env.state().reward(0)).isEqualTo(-0.01f);
        assertThat(driver.act(FORWARD, FORWARD, FORWARD).env.state().reward(0)).isCloseTo(0.24f, within(1e-5f));
        assertThat(driver.isRunning()).isTrue();
        assertThat(driver.act(STOP).env.state().reward(0)).isCloseTo(2.49f, within(1e-5f));
        assertThat(driver.env.state().terminated(0)).isTrue();
        assertThat(driver.env.state().metrics()).containsExactly(new double[] {1, 0.6, 0.5, 0.1, 0}, within(1e-5));
    }

    @Test
    void theTimeLimitTruncatesWithoutSuccessAndCollisionsAreCounted() throws IOException {
        EnvDriver driver = driver("3, 0, 0.5", "3, 0, 0.15", Map.of());
        while (driver.isRunning()) driver.act(FORWARD);
        assertThat(driver.env.state().outcome(0)).isEqualTo(Outcome.TRUNCATED);
        assertThat(driver.metric("collisions")).isEqualTo(499);
        assertThat(driver.metric("success") + driver.metric("spl")).isZero();
        assertThat(driver.metric("soft_spl")).isGreaterThan(0.7);
    }

    @Test
    void aGoalJustBehindAWallIsNoSuccessButCanBeWalkedTo() throws IOException {
        EnvDriver driver = driver("4.88, 0, 1", "5.12, 0, 1", Map.of("env.score.success_distance", 0.3));
        assertThat(driver.sensor(GOAL)[0]).isLessThan(0.3f);
        assertThat(driver.act(STOP).metric("success")).isZero();
        assertThat(driver.metric("distance_to_goal")).isGreaterThan(10);
        assertThat(driver.begin(0).follow().metric("success")).isOne();
    }

    @Test
    void aGoalAtTheStartKeepsEveryMeasureFromZeroToOne() throws IOException {
        EnvDriver driver = driver("3, 0, 3", "3, 0, 3", Map.of());
        assertThat(driver.act(STOP).env.state().metrics()).containsExactly(1, 1, 1, 0, 0);
        assertThat(driver.begin(0).act(FORWARD, STOP).env.state().metrics()).containsExactly(0, 0, 0, 0.25, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "3, 0, 3; 9, 0, 7; cannot reach its goal",
                        "30, 0, 3; 2, 0, 2; starts off the floor, at [30.0, 0.0, 3.0]",
                "3, 2, 3; 2, 0, 2; starts off the floor", "3, 0, 3; 2, 0, -4; has its goal off the floor"
            })
    void anImpossibleEpisodeIsRefusedByFileAndId(String start, String goal, String message) {
        assertThatThrownBy(() -> driver(start, goal, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "episode e of " + folder.resolve("val.json"), message, "room.glb", "skip_bad_episodes");
    }

    @Test
    void anEpisodeThatWasNotCheckedAtTheStartIsRefusedWhenItBegins() {
        assertThatThrownBy(() -> driver("30, 0, 30", "2, 0, 2", Map.of("env.dataset.check_scenes", 0)))
                .hasMessageContaining("episode e of " + folder.resolve("val.json"));
    }

    @Test
    void damageAnywhereInAnEpisodeFileIsPlayedOrRefusedButNeverCrashes() throws IOException {
        driver("3, 0, 3", "2, 0, 2", Map.of());
        String whole = Files.readString(folder.resolve("val.json"));
        List<String> inserts =
                List.of("", "[", "]", "{", "}", ",", "\"", "-", "9", "e99", "NaN", "null", "\\u0000", "/");
        var random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            int at = random.nextInt(whole.length() - 1);
            String damaged = whole.substring(0, at)
                    + inserts.get(random.nextInt(inserts.size()))
                    + whole.substring(at + random.nextInt(2));
            Path file = Files.writeString(folder.resolve(trial + ".json"), damaged);
            try {
                new EnvDriver(Map.of("env.dataset.data_path", file, "env.dataset.scenes_dir", folder)).begin(0);
            } catch (BadInputException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(200, 399);
    }

    @Test
    void aSlipInAnEditedFileIsNamedByItsLine() {
        assertThatThrownBy(() -> driver("3, 0, 3", "2, 0, 2,", Map.of())).hasMessageContaining("line 2, column ");
    }

    @Test
    void lookingTiltsTheCamerasAndNotTheBody() throws IOException {
        EnvDriver driver = driver(
                "3, 0, 3",
                "2, 0, 2",
                Map.of(
                        "env.motion.actions",
                        "stop,move_forward,look_up,look_down",
                        "env.motion.tilt_angle",
                        90,
                        "env.senses.sensors",
                        "depth,gps",
                        "env.senses.depth.normalize_depth",
                        false));
        assertThat(driver.sensor("depth")[64 * 32 + 32]).isCloseTo(3, within(1e-4f));
        assertThat(driver.act(3).sensor("depth")[64 * 32 + 32]).isCloseTo(1.25f, within(1e-4f));
        assertThat(driver.act(FORWARD).sensor("gps")).containsExactly(new float[] {0.25f, 0}, within(1e-5f));
        assertThat(driver.act(2, 2).sensor("depth")[64 * 32 + 32]).isZero();
    }

    @Test
    void velocityControlMovesTurnsAndStops() throws IOException {
        EnvDriver driver = driver(
                "3, 0, 3",
                "3, 0, 2.8",
                Map.of("env.motion.actions", "velocity_control", "env.senses.sensors", "gps,compass"));
        assertThat(driver.drive(0, 1).sensor("gps")).containsExactly(new float[] {0.125f, 0}, within(1e-5f));
        assertThat(driver.sensor("compass")[0]).isCloseTo(0.17453f, within(1e-5f));
        assertThat(driver.drive(-1, 0.5f).isRunning()).isTrue();
        assertThat(driver.drive(-0.9f, 0.05f).metric("success")).isOne();
    }

    @Test
    void aVideoFrameShowsTheViewBesideTheMapWithItsMarks() throws IOException {
        EnvDriver driver = driver("3, 0, 4", "7, 0, 2", Map.of());
        Map<Integer, Long> first = colors(driver.row().paint(640, 360));
        Frame frame = driver.act(
                        FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, LEFT, LEFT, LEFT, LEFT, LEFT, LEFT)
                .row()
                .paint(640, 360);
        Map<Integer, Long> later = colors(frame);
        assertThat(later).containsKeys(0xffffff, 0x969696, 0x4b4b4b, 0x323232, 0x0000c8, 0xc80000, 0x00c800);
        assertThat(later.get(0x969696)).as("the fog lifts").isGreaterThan(first.get(0x969696));
        assertThat(later.keySet()).as("the trail").anyMatch(color -> color > 0xe0 && color <= 0xff);
        assertThat(frame.pixel(160, 160)).as("a grey wall").isBetween(0x505050, 0xffffff);
    }

    private static Map<Integer, Long> colors(Frame frame) {
        return IntStream.range(0, 320 * 320)
                .mapToObj(i -> frame.pixel(320 + i % 320, i / 320))
                .collect(Collectors.groupingBy(color -> color, Collectors.counting()));
    }

    @ParameterizedTest
    @CsvSource({"env.dataset.houses, 3", "env.body.radius, 0.3"})
    void aResumeInChangedScenesEndsTheEpisodeAndGoesOn(String key, String value) {
        var before = new EnvDriver(Map.of(), new EnvOptions(1));
        before.env.initialize();
        TrainingState saved = before.act(FORWARD).env.exportState();
        var after = new EnvDriver(Map.of(key, value), new EnvOptions(1));
        after.env.importState(saved);
        assertThat(after.act(FORWARD).env.state().outcome(0)).isEqualTo(Outcome.TRUNCATED);
        after.env.reset();
        assertThat(after.follow().metric("success")).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void generatedFilesArePlayedAsTheyWereDrawn(boolean objects) throws IOException {
        Path file = folder.resolve("val.json.gz");
        Map<String, ?> body = objects ? Map.of("env.body.height", 0.88, "env.body.radius", 0.18) : Map.of();
        double mean = new EpisodeGenerator(
                        List.of("builtin:house-val-0", "builtin:house-val-1"),
                        10,
                        1,
                        objects ? HouseGenerator.CATEGORIES : List.of(),
                        body,
                        folder)
                .writeTo(file, _ -> false, _ -> {});
        var driver = new EnvDriver(
                EnvDriver.and(objects ? EnvDriver.OBJECTNAV : Map.of(), Map.of("env.dataset.data_path", file)));
        double sum = 0;
        for (int episode = 0; episode < 20; episode++) {
            sum += driver.begin(episode).shortest();
            assertThat(driver.follow().metric("success")).isOne();
        }
        assertThat(sum / 20).isCloseTo(mean, within(1e-4));
    }
}
