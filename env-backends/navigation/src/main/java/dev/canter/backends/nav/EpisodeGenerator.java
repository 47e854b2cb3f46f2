package dev.canter.backends.nav;

import dev.canter.backends.nav.episodes.EpisodeWriter;
import dev.canter.backends.nav.floor.AgentBody;
import dev.canter.backends.nav.house.HouseGenerator;
import dev.canter.backends.nav.scenes.NavScene;
import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.BadInputException;
import dev.canter.common.files.Draft;
import dev.canter.common.files.Replaceable;
import dev.canter.common.validation.Problems;
import dev.canter.env.settings.Binder;
import dev.canter.env.settings.Key;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/**
 * Writes a file of random episodes in Habitat's format, for {@code canter episodes}.
 *
 * @param scenes glTF or GLB files, or generated houses such as {@code builtin:house-val-0}
 * @param count the number of episodes in each scene
 * @param categories for ObjectNav, the names of the nodes to look for, in the order of their ids; empty for PointNav
 * @param body {@code env.body.*} settings, by full key
 * @param scenesFolder scenes in this folder are named relative to it, and others by their absolute paths
 */
public record EpisodeGenerator(
        List<String> scenes, int count, long seed, List<String> categories, Map<String, ?> body, Path scenesFolder) {

    /** The kinds of object in generated houses that ObjectNav looks for. */
    public static final List<String> HOUSE_CATEGORIES = HouseGenerator.CATEGORIES;

    /** About as many as fit the size limit of a file that can be read back. */
    private static final int MAX_EPISODES = 3_000_000;

    public EpisodeGenerator {
        scenes = List.copyOf(scenes);
        categories =
                categories.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        body = Map.copyOf(body);
        List<String> keys =
                Binder.keys(AgentBody.class, "env.body").stream().map(Key::name).toList();
        var problems = new Problems()
                .atLeast("the number of scenes", scenes.size(), 1)
                .require(
                        count >= 1 && (long) count * scenes.size() <= MAX_EPISODES,
                        "the count of episodes",
                        count,
                        "at least 1, and at most " + MAX_EPISODES + " for all scenes together")
                .require(
                        Set.copyOf(categories).size() == categories.size() && !categories.contains(""),
                        "the categories",
                        categories,
                        "different names");
        for (String key : body.keySet()) {
            if (!keys.contains(key)) {
                problems.add(key + " does not shape episodes; only these do: " + String.join(", ", keys));
            }
        }
        problems.throwIfAny();
    }

    /**
     * Writes the whole file or nothing, gzipped if its name ends in {@code .gz}.
     *
     * @param replaceable which existing file may be replaced
     * @param notes receives a line for each scene in which surfaces such as roofs are left out
     * @return the mean geodesic distance of the episodes, in metres
     * @throws BadInputException if a scene cannot be used
     */
    public double writeTo(Path file, Replaceable replaceable, Consumer<String> notes) throws IOException {
        AgentBody agentBody = Binder.bind(AgentBody.class, "env.body", body);
        List<SceneId> ids = scenes.stream().map(this::parse).toList();
        if (!categories.isEmpty()) SceneId.requireDifferentFileNames(ids, file);
        try (var draft = new Draft(file)) {
            double mean;
            try (OutputStream plain = Channels.newOutputStream(draft.open());
                    OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain, 1 << 16) : plain) {
                var writer = new EpisodeWriter(out, categories);
                for (SceneId id : ids) {
                    NavScene scene = NavScene.shared(id, agentBody).get();
                    if (scene.floor().leftOutArea() > 0) notes.accept(describeFloor(scene));
                    writer.add(scene, nameInFile(id), count, seed);
                }
                mean = writer.finish();
            }
            draft.publish(replaceable);
            return mean;
        }
    }

    private SceneId parse(String scene) {
        return scene.startsWith(SceneId.BUILTIN)
                ? SceneId.parse(scene, scenesFolder)
                : new SceneId.File(Path.of(scene).toAbsolutePath().normalize());
    }

    private static String describeFloor(NavScene scene) {
        return String.format(
                Locale.ROOT,
                "%s: episodes are drawn on %.0f square metres, and not on %.0f more that are roofs, or the tops or"
                        + " insides of walls and furniture",
                scene.id().fileName(),
                scene.floor().episodeArea(),
                scene.floor().leftOutArea());
    }

    private String nameInFile(SceneId id) {
        Path folder = scenesFolder.toAbsolutePath().normalize();
        boolean inFolder = id instanceof SceneId.File(Path path) && path.startsWith(folder);
        return inFolder ? folder.relativize(Path.of(id.toString())).toString() : id.toString();
    }
}
