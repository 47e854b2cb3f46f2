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

/** A main episode file, and the files of single scenes that go with it. */
record DatasetFiles(Map<SceneId, List<StoredEpisode>> episodes, Map<String, Integer> categories) {
    private static final String SCENE = "{scene}";

    static DatasetFiles read(Request request) {
        return read(request, _ -> true);
    }

    /** Of the files of single scenes, reads only those that are wanted, by the scene's part of their names. */
    static DatasetFiles read(Request request, Predicate<String> wanted) {
        Path main = request.mainFile();
        if (!Files.isRegularFile(main)) {
            throw new BadInputException("there is no episode file " + main.toAbsolutePath()
                    + " (env.dataset.data_path, split " + request.split()
                    + "). Put the dataset there, or make one with `canter episodes`. The preset "
                    + (request.task() == Task.OBJECTNAV ? "objectnav" : "pointnav-depth")
                    + " needs none, and neither does env.dataset.data_path=" + DatasetSettings.HOUSES);
        }
        var all = new DatasetFiles(new LinkedHashMap<>(), new HashMap<>());
        EpisodeFile.Contents contents = EpisodeFile.read(main, request.task(), 0);
        long count = all.add(main, contents, request);
        String pattern = contents.contentPattern()
                .replace("{data_path}", String.valueOf(main.toAbsolutePath().getParent()));
        Optional<List<Path>> files = contentFiles(pattern, request.dataset(), wanted);
        if (files.isEmpty()) {
            all.episodes.keySet().removeIf(scene -> !request.dataset().wants(scene.name()));
        }
        for (Path file : files.orElse(List.of())) {
            count += all.add(file, EpisodeFile.read(file, request.task(), count), request);
        }
        if (all.episodes.isEmpty()) {
            throw new BadInputException(main + " has no episodes for env.dataset.content_scenes = "
                    + request.dataset().contentScenes() + ", in itself or in " + pattern
                    + "; check that the whole dataset was unpacked, and the names of the scenes");
        }
        return all;
    }

    private long add(Path file, EpisodeFile.Contents contents, Request request) {
        categories.putAll(contents.categories());
        Path folder = Path.of(request.dataset().scenesDir());
        if (request.task() == Task.OBJECTNAV) {
            SceneId.requireDifferentFileNames(
                    contents.episodes().keySet().stream()
                            .map(scene -> SceneId.parse(scene, folder))
                            .toList(),
                    file);
        }
        contents.episodes()
                .forEach((scene, some) -> episodes.computeIfAbsent(SceneId.parse(scene, folder), _ -> new ArrayList<>())
                        .addAll(some));
        return contents.episodes().values().stream().mapToLong(List::size).sum();
    }

    /** Empty if the dataset has no folder of them. */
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
            // Sorted, so that a packed file wins over its unpacked copy.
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
