package dev.canter.backends.mujoco;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the files that an MJCF model is compiled from. MuJoCo's {@code mju_getXMLDependencies} misses an asset whose
 * folder is set in another file, and the JDK's XML parser refuses comments that MuJoCo takes, so this scans the tags.
 *
 * @hidden
 */
public final class ModelFiles {
    private static final Pattern COMMENT = Pattern.compile("<!--.*?-->", Pattern.DOTALL);
    private static final Pattern TAG = Pattern.compile(
            "<(include|model|compiler|mesh|hfield|skin|flexcomp|texture)\\s((?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+)>");
    private static final Pattern ATTRIBUTE = Pattern.compile("(\\w+)\\s*=\\s*(?:\"([^\"]*+)\"|'([^']*+)')");

    private final Path folder;
    private final Set<Path> found;
    private final Map<String, String> compiler = new HashMap<>();
    private final List<Asset> assets = new ArrayList<>();

    /** @param from the file that names it */
    private record Asset(String name, boolean texture, Path from) {}

    private ModelFiles(Path model, Set<Path> found) {
        folder = model.resolveSibling("");
        this.found = found;
    }

    /**
     * The model's own file and then its includes, attached models and assets. Of these, any that is missing is left
     * out.
     */
    public static List<Path> of(Path model) {
        Set<Path> found = new LinkedHashSet<>();
        Path file = model.toAbsolutePath().normalize();
        if (!Files.isRegularFile(file)) return List.of(file);
        addModel(file, found);
        return List.copyOf(found);
    }

    /** Assets come last, since the {@code <compiler>} of any included file sets their folder. */
    private static void addModel(Path file, Set<Path> found) {
        var model = new ModelFiles(file, found);
        model.scan(file);
        for (Asset asset : model.assets) model.locate(asset).ifPresent(found::add);
    }

    private void scan(Path file) {
        if (!found.add(file)) return;
        Matcher tag = TAG.matcher(COMMENT.matcher(read(file)).replaceAll(""));
        while (tag.find()) {
            Map<String, String> attributes = attributes(tag.group(2));
            String name = attributes.getOrDefault("file", "");
            switch (tag.group(1)) {
                case "compiler" -> compiler.putAll(attributes);
                case "include" ->
                    firstFile(folder.resolve(name), file.resolveSibling(name)).ifPresent(this::scan);
                case "model" ->
                    firstFile(folder.resolve(name), file.resolveSibling(name))
                            .ifPresent(model -> addModel(model, found));
                // Besides file there are a cube texture's fileup and so on, and URDF's filename.
                default ->
                    attributes.forEach((key, value) -> {
                        if (key.startsWith("file")) {
                            assets.add(new Asset(value, tag.group(1).equals("texture"), file));
                        }
                    });
            }
        }
    }

    private Optional<Path> locate(Asset asset) {
        String assetFolder =
                compiler.getOrDefault(asset.texture ? "texturedir" : "meshdir", compiler.getOrDefault("assetdir", ""));
        Path usual = folder.resolve(assetFolder);
        Path stripped = usual.resolve(asset.name.substring(asset.name.lastIndexOf('/') + 1));
        if ("true".equals(compiler.get("strippath"))) return firstFile(stripped);
        return firstFile(
                usual.resolve(asset.name),
                asset.from.resolveSibling(asset.name),
                asset.from.resolveSibling(assetFolder).resolve(asset.name),
                stripped);
    }

    private static Map<String, String> attributes(String text) {
        Map<String, String> attributes = new LinkedHashMap<>();
        Matcher attribute = ATTRIBUTE.matcher(text);
        while (attribute.find()) {
            String value = Objects.requireNonNullElse(attribute.group(2), attribute.group(3));
            attributes.put(attribute.group(1), value.replace('\\', '/').replace("&amp;", "&"));
        }
        return attributes;
    }

    private static Optional<Path> firstFile(Path... candidates) {
        return Arrays.stream(candidates)
                .map(Path::normalize)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new BadInputException(
                    "the model's file " + file + " cannot be read (" + e.getMessage() + "); check its permissions", e);
        }
    }
}
