package dev.canter.backends.nav.episodes;

import dev.canter.backends.nav.scenes.SceneId;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The contents of a Habitat dataset: its main episode file, and the per-scene files that it may point to, which are
 * usually in a folder {@code content}.
 */
record DatasetFiles(Map<SceneId, List<StoredEpisode>> episodes, Map<String, Integer> categories) {
    private static final String SCENE = "{scene}";

    static DatasetFiles read(DatasetRequest request) {
        return read(request, _ -> true);
    }

    /** Of the per-scene files, reads only those for which {@code wanted} accepts the scene's part of the name. */
    static DatasetFiles read(DatasetRequest request, Predicate<String> wanted) {
        Path main = request.mainFile();
        if (!Files.isRegularFile(main)) {
            throw new BadInputException("there is no episode file " + main.toAbsolutePath()
                    + " (env.dataset.data_path, split " + request.split()
                    + "). Put the dataset there, or make one with `canter episodes`. The preset "
                    + (request.task() == NavTask.OBJECTNAV ? "objectnav" : "pointnav-depth")
                    + " needs none, and neither does env.dataset.data_path=" + DatasetSettings.HOUSES);
        }
        var all = new DatasetFiles(new LinkedHashMap<>(), new HashMap<>());
        EpisodeFileReader.Contents contents = EpisodeFileReader.read(main, request.task(), 0);
        long count = all.add(main, contents, request);
        String pattern = contents.contentPattern()
                .replace("{data_path}", String.valueOf(main.toAbsolutePath().getParent()));
        Optional<List<Path>> files = contentFiles(pattern, request.dataset(), wanted);
        if (files.isEmpty()) {
            all.episodes.keySet().removeIf(id -> !request.dataset().wants(id.name()));
        }
        for (Path file : files.orElse(List.of())) {
            count += all.add(file, EpisodeFileReader.read(file, request.task(), count), request);
        }
        if (all.episodes.isEmpty()) {
            throw new BadInputException(main + " has no episodes for env.dataset.content_scenes = "
                    + request.dataset().contentScenes() + ", in itself or in " + pattern
                    + "; check that the whole dataset was unpacked, and the names of the scenes");
        }
        return all;
    }

    /** Adds the contents of one file, and returns its number of episodes. */
    private long add(Path file, EpisodeFileReader.Contents contents, DatasetRequest request) {
        categories.putAll(contents.categories());
        List<SceneId> scenes = new ArrayList<>();
        contents.episodes().forEach((name, inScene) -> {
            scenes.add(SceneId.parse(name, Path.of(request.dataset().scenesDir())));
            episodes.computeIfAbsent(scenes.getLast(), _ -> new ArrayList<>()).addAll(inScene);
        });
        if (request.task() == NavTask.OBJECTNAV) SceneId.requireDifferentFileNames(scenes, file);
        return contents.episodes().values().stream().mapToLong(List::size).sum();
    }

    /** The selected per-scene files, or empty if the dataset has no folder of them. */
    private static Optional<List<Path>> contentFiles(
            String pattern, DatasetSettings settings, Predicate<String> wanted) {
        int at = pattern.indexOf(SCENE);
        if (at < 0 || pattern.indexOf(0) >= 0) return Optional.empty();
        Path folder = Path.of(pattern.substring(0, pattern.lastIndexOf('/', at) + 1));
        if (!Files.isDirectory(folder)) return Optional.empty();
        String prefix = pattern.substring(pattern.lastIndexOf('/', at) + 1, at);
        String suffix = pattern.substring(at + SCENE.length()).replaceFirst("\\.gz$", "");
        Pattern names = Pattern.compile(Pattern.quote(prefix) + "([^.].*)" + Pattern.quote(suffix) + "(\\.gz)?");
        var byScene = new TreeMap<String, Path>();
        try (Stream<Path> listed = Files.list(folder)) {
            // Sorted, so that a gzipped file replaces its unpacked copy in the map.
            for (Path file : listed.sorted().filter(Files::isRegularFile).toList()) {
                Matcher name = names.matcher(String.valueOf(file.getFileName()));
                if (name.matches()) byScene.put(name.group(1), file);
            }
        } catch (IOException e) {
            throw new BadInputException(folder + " cannot be listed (" + e + "); check its permissions", e);
        }
        for (String scene : settings.contentScenes()) {
            if (scene.equals(DatasetSettings.ALL) || byScene.containsKey(scene)) continue;
            throw new BadInputException("env.dataset.content_scenes has " + scene + ", but " + folder
                    + " has no file for it." + Suggestions.didYouMean(scene, byScene.keySet()));
        }
        byScene.keySet().removeIf(scene -> !settings.wants(scene) || !wanted.test(scene));
        return Optional.of(List.copyOf(byScene.values()));
    }
}
