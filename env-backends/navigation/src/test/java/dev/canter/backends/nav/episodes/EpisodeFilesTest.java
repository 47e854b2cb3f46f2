package dev.canter.backends.nav.episodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.backends.nav.GltfBuilder;
import dev.canter.backends.nav.TestMeshes;
import dev.canter.backends.nav.floor.ShortestPaths;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.common.BadInputException;
import dev.canter.env.settings.Binder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EpisodeFilesTest {
    private static final String POINT =
            "{'episode_id':%s,'scene_id':'data/scene_datasets/%s.glb','start_position':[1,0,1],"
                    + "'start_rotation':[0,1,0,0],'goals':[{'position':[3,0,1],'radius':null}],"
                    + "'info':{'any':[NaN]},'shortest_paths':null}";
    private static final String OBJECT =
            "{'episode_id':'x','scene_id':'a.glb','start_position':[1,0,1],'start_rotation':[0,0,0,1],"
                    + "'object_category':'%s','shortest_paths':[[1,null]],'scene_dataset_config':'default',"
                    + "'goals':[%s]}";
    private static final String SOFA =
            "{'position':[4,0.4,1],'object_id':3,'object_name_id':4,'object_category':'sofa',"
                    + "'view_points':[{'agent_state':{'position':[3.5,0,1],'rotation':[0,0,0,1]},'iou':0.5}]}";
    private static final String CATEGORIES =
            "'category_to_task_category_id':{'bed':1,'sofa':5},'category_to_mp3d_category_id':{'bed':8,'sofa':7}";

    @TempDir
    private Path folder;

    @BeforeEach
    void writeScenes() throws IOException {
        for (String name : List.of("a", "b")) {
            GltfBuilder.of(TestMeshes.partitioned()).write(folder.resolve(name + ".glb"));
        }
    }

    private Path write(String name, String json) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (OutputStream out = name.endsWith(".gz")
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    private static String episodes(String... each) {
        return "{'episodes':[" + String.join(",", each) + "]}";
    }

    private EpisodeSet open(String name, NavTask task, Map<String, ?> more) {
        Map<String, Object> keys = new HashMap<>(more);
        keys.putAll(Map.of("data_path", folder.resolve(name), "scenes_dir", folder));
        DistanceTo distanceTo = task == NavTask.POINTNAV ? DistanceTo.POINT : DistanceTo.VIEW_POINTS;
        return new DatasetRequest(
                        Binder.bind(DatasetSettings.class, "", keys),
                        "val",
                        task,
                        TestMeshes.BODY,
                        distanceTo,
                        6,
                        false,
                        false)
                .open();
    }

    private EpisodeSet open(String name) {
        return open(name, NavTask.POINTNAV, Map.of());
    }

    private static List<String> names(EpisodeSet episodes) {
        var numbering = new EpisodeNumbering(episodes);
        return LongStream.range(0, episodes.total())
                .mapToObj(number -> episodes.name(numbering.scene(number), numbering.index(number)))
                .toList();
    }

    private static ActiveEpisode setUp(EpisodeSet episodes, int index) {
        var episode = new ActiveEpisode();
        episodes.setUp(0, index, new EpisodeSampler(), episode);
        return episode;
    }

    private static ShortestPaths paths(ActiveEpisode episode) {
        return episode.scene().pathsTo(episode.goals().orElseThrow(), DistanceTo.VIEW_POINTS);
    }

    @ParameterizedTest
    @CsvSource({"val.json.gz, val.json.gz", "val.json, val.json", "val.json, val.json.gz", "val.json.gz, val.json"})
    void packedAndPlainFilesAreReadWhateverTheirNames(String writtenAs, String name) throws IOException {
        Files.move(write(writtenAs, "\ufeff" + episodes(POINT.formatted(7, "a"))), folder.resolve(name));
        EpisodeSet episodes = open(name.replace("val", "{split}"));
        assertThat(names(episodes)).containsExactly("a #7");
        ActiveEpisode episode = setUp(episodes, 0);
        assertThat(Math.abs(episode.startYaw())).isCloseTo(Math.PI, within(1e-6));
        assertThat(episode.startDistance()).isCloseTo(2, within(1e-6));
    }

    @Test
    void contentFilesAreAppendedAndChosenByScene() throws IOException {
        write("val.json.gz", episodes());
        write("content/b.json.gz", episodes(POINT.formatted("'1'", "b")));
        write("content/a.json", episodes(POINT.formatted("'1'", "a"), POINT.formatted("'2'", "a")));
        write("content/._a.json.gz", "what macOS leaves in an archive");
        assertThat(names(open("val.json.gz"))).containsExactly("a #1", "b #1", "a #2");
        assertThat(names(open("val.json.gz", NavTask.POINTNAV, Map.of("content_scenes", "b"))))
                .containsExactly("b #1");
        assertThatThrownBy(() -> open("val.json.gz", NavTask.POINTNAV, Map.of("content_scenes", "c")))
                .hasMessageContainingAll("has c", "no file for it");
    }

    @Test
    void withoutContentFilesTheMainFileIsFiltered() throws IOException {
        write("val.json", episodes(POINT.formatted(1, "a"), POINT.formatted(2, "b")));
        assertThat(names(open("val.json", NavTask.POINTNAV, Map.of("content_scenes", "b"))))
                .containsExactly("b #2");
    }

    @Test
    void aSceneIsLoadedOnceForAllDatasets() throws IOException {
        write("one.json", episodes(POINT.formatted(1, "a")));
        write("other.json", episodes(POINT.formatted(2, "a")));
        assertThat(setUp(open("one.json"), 0).scene())
                .isSameAs(setUp(open("other.json"), 0).scene());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void objectGoalsComeFromTheTableOrElseTheFirstEpisode(boolean table) throws IOException {
        write(
                "val.json",
                "{'episodes':[" + OBJECT.formatted("sofa", table ? "" : SOFA) + "," + OBJECT.formatted("sofa", "")
                        + "]," + CATEGORIES + (table ? ",'goals_by_category':{'a.glb_sofa':[" + SOFA + "]}}" : "}"));
        EpisodeSet episodes = open("val.json", NavTask.OBJECTNAV, Map.of());
        assertThat(names(episodes)).containsExactly("a #0", "a #1");
        ActiveEpisode episode = setUp(episodes, 1);
        assertThat(episode.objectId()).isEqualTo(5);
        assertThat(episode.startDistance()).isCloseTo(2.5, within(1e-6));
        assertThat(paths(episode)).isSameAs(paths(setUp(episodes, 0)));
    }

    @Test
    void twoScenesWhoseFilesHaveOneNameDoNotShareTheirObjects() throws IOException {
        String inA = OBJECT.formatted("sofa", SOFA);
        write("val.json", "{'episodes':[" + inA + "," + inA.replace("a.glb", "other/a.glb") + "]," + CATEGORIES + "}");
        assertThatThrownBy(() -> open("val.json", NavTask.OBJECTNAV, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(folder.resolve("other/a.glb").toString(), "rename one");
    }

    @Test
    void tooFewCategoriesNameTheirFix() throws IOException {
        write(
                "val.json",
                "{'episodes':[" + OBJECT.formatted("sofa", SOFA)
                        + "],'category_to_task_category_id':{'sofa':9,'bed':20}}");
        assertThatThrownBy(() -> open("val.json", NavTask.OBJECTNAV, Map.of()))
                .hasMessageContainingAll("env.senses.categories = 6", "set it to 21");
    }

    @Test
    void impossibleEpisodesCanBeLeftOut() throws IOException {
        write("val.json", episodes(POINT.formatted(1, "a").replace("[3,0,1]", "[9,0,7]"), POINT.formatted(2, "a")));
        EpisodeSet episodes = open("val.json", NavTask.POINTNAV, Map.of("skip_bad_episodes", true));
        assertThat(names(episodes)).containsExactly("a #2");
        assertThat(episodes.origin()).endsWith("less 1 that are impossible");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'start_position'; 'start_positon'; Did you mean start_position?",
                "[1,0,1]; [1,0]; start_position must be 3 finite numbers",
                "[0,1,0,0]; [0,0,0,0]; quaternion",
                "'radius'; 'radios'; Did you mean radius?",
                "[3,0,1]; [NaN,0,1]; a goal's position",
                "a.glb; gone.glb; gone.glb, which is missing",
                "'shortest_paths':null; 'additional_obj_config_paths':['x']; not supported"
            })
    void aFaultIsNamedWithItsFileAndEpisode(String good, String bad, String message) throws IOException {
        Path file = write(
                "val.json",
                episodes(POINT.formatted(1, "b"), POINT.formatted("'e17'", "a").replace(good, bad)));
        assertThatThrownBy(() -> open("val.json"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), "episode e17", message);
    }

    @Test
    void aMissingDatasetNamesItsPathAndThePresetThatNeedsNone() {
        assertThatThrownBy(() -> open("{split}/{split}.json.gz"))
                .hasMessageContainingAll(folder.resolve("val/val.json.gz").toString(), "pointnav-depth");
    }

    @ParameterizedTest
    @ValueSource(strings = {"val.json.gz", "val.json"})
    void aFileCutShortAnywhereIsRefusedByName(String name) throws IOException {
        Path file = write(name, episodes(POINT.formatted(1, "a")));
        byte[] whole = Files.readAllBytes(file);
        for (int size = 0; size < whole.length; size++) {
            Files.write(file, Arrays.copyOf(whole, size));
            assertThatThrownBy(() -> open(name))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(file.toString());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "{'episodes':[; ` `; expands past",
                "{'episodes':[{'scene_id':'; a; one value in it",
                "{'episodes':[{'goals':[{'position':[; {},; one value in it"
            })
    void aBombIsRefusedEarly(String start, String filler, String message) throws IOException {
        Path file = write("val.json.gz", start);
        byte[] megabytes = Files.readAllBytes(write("more.gz", filler.repeat(3 << 20)));
        for (int i = 0; i < 100; i++) Files.write(file, megabytes, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> open("val.json.gz"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("val.json.gz", message);
    }
}
