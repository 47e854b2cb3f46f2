package dev.canter.apps.habitat;

import dev.canter.trainer.yaml.YamlDocument;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a Hydra config file by its name, such as {@code habitat/task/pointnav}: in the given folders first, and then
 * among the built-in files.
 */
record ConfigSearchPath(List<Path> roots) {
    /** The config folders of a Habitat checkout, relative to its top folder, from which Habitat is usually run. */
    static final List<Path> CHECKOUT =
            List.of(Path.of("habitat-baselines/habitat_baselines/config"), Path.of("habitat-lab/habitat/config"));

    private static final Pattern HEADING = Pattern.compile("(?m)^--- # (.*)\n");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W?#\\s*@package\\s+(\\S+)");
    private static final Map<String, String> BUILT_IN = load("baselines", "lab", "benchmarks", "experiments");

    /** A file that was found. */
    record ConfigFile(YamlDocument document, boolean builtIn) {
        /** The package that the file's {@code # @package} header names. */
        Optional<String> packageHeader() {
            String top = document.text()
                    .lines()
                    .takeWhile(line -> line.isBlank() || line.matches("\\W?\\s*#.*|---\\s*"))
                    .collect(Collectors.joining("\n"));
            return PACKAGE.matcher(top)
                    .results()
                    .findFirst()
                    .map(match -> DefaultsEntry.resolvePackage(match.group(1), ""));
        }
    }

    static Set<String> builtInNames() {
        return BUILT_IN.keySet();
    }

    static String withoutExtension(String name) {
        return name.replaceFirst("\\.ya?ml$", "");
    }

    Optional<Path> findFile(String name) {
        if (name.indexOf(0) >= 0) return Optional.empty();
        return roots.stream()
                .flatMap(root ->
                        Stream.of(".yaml", ".yml").map(extension -> root.resolve(withoutExtension(name) + extension)))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    Optional<ConfigFile> find(String name) {
        return findFile(name)
                .map(file -> new ConfigFile(YamlDocument.read(file), false))
                .or(() -> Optional.ofNullable(BUILT_IN.get(withoutExtension(name)))
                        .map(text -> new ConfigFile(
                                YamlDocument.parse("the built-in " + withoutExtension(name), text), true)));
    }

    /** The built-in options in the same group as {@code name}. */
    static List<String> builtInSiblings(String name) {
        String group = name.substring(0, name.lastIndexOf('/') + 1);
        return BUILT_IN.keySet().stream()
                .filter(other -> other.startsWith(group) && other.indexOf('/', group.length()) < 0)
                .map(other -> other.substring(group.length()))
                .toList();
    }

    /** Each resource holds several YAML documents. The line that starts one lists the file names that it stands for. */
    private static Map<String, String> load(String... resources) {
        var files = new TreeMap<String, String>();
        for (String resource : resources) {
            try (InputStream in = ConfigSearchPath.class.getResourceAsStream(resource + ".yaml")) {
                String text = new String(Objects.requireNonNull(in, resource).readAllBytes(), StandardCharsets.UTF_8);
                String[] parts = HEADING.splitWithDelimiters(text, -1);
                for (int i = 1; i < parts.length; i += 2) {
                    for (String name :
                            parts[i].substring("--- # ".length()).strip().split(" ", -1)) {
                        files.put(name, parts[i + 1]);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Collections.unmodifiableMap(files);
    }
}
