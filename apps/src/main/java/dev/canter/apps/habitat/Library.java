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

/** Finds options by their paths: among the user's files first, and then among the built-in ones. */
record Library(List<Path> roots) {
    /** Where a checkout of Habitat keeps its files. People run it from the top. */
    static final List<Path> CHECKOUT =
            List.of(Path.of("habitat-baselines/habitat_baselines/config"), Path.of("habitat-lab/habitat/config"));

    private static final Pattern HEADING = Pattern.compile("(?m)^--- # (.*)\n");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W?#\\s*@package\\s+(\\S+)");
    private static final Map<String, String> BUILT_IN = load("baselines", "lab", "benchmarks", "experiments");

    /** An option's contents. */
    record Option(YamlDocument document, boolean builtIn) {
        /** Where its header says that it lands. */
        Optional<String> header() {
            String top = document.text()
                    .lines()
                    .takeWhile(line -> line.isBlank() || line.matches("\\W?\\s*#.*|---\\s*"))
                    .collect(Collectors.joining("\n"));
            return PACKAGE.matcher(top).results().map(match -> match.group(1)).findFirst();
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

    Optional<Option> find(String name) {
        return findFile(name)
                .map(file -> new Option(YamlDocument.read(file), false))
                .or(() -> Optional.ofNullable(BUILT_IN.get(withoutExtension(name)))
                        .map(text ->
                                new Option(YamlDocument.parse("the built-in " + withoutExtension(name), text), true)));
    }

    /** The built-in options that lie beside this one. */
    static List<String> neighbours(String name) {
        String group = name.substring(0, name.lastIndexOf('/') + 1);
        return BUILT_IN.keySet().stream()
                .filter(other -> other.startsWith(group) && other.indexOf('/', group.length()) < 0)
                .map(other -> other.substring(group.length()))
                .toList();
    }

    /** Each resource is a row of YAML documents, headed by the names of the options that they are. */
    private static Map<String, String> load(String... resources) {
        var options = new TreeMap<String, String>();
        for (String resource : resources) {
            try (InputStream in = Library.class.getResourceAsStream(resource + ".yaml")) {
                String text = new String(Objects.requireNonNull(in, resource).readAllBytes(), StandardCharsets.UTF_8);
                String[] parts = HEADING.splitWithDelimiters(text, -1);
                for (int i = 1; i < parts.length; i += 2) {
                    for (String name :
                            parts[i].substring("--- # ".length()).strip().split(" ", -1)) {
                        options.put(name, parts[i + 1]);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Collections.unmodifiableMap(options);
    }
}
