package dev.canter.backends.mujoco.internal;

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
 * Finds the files that an MJCF model is compiled from, so that a change to any of them can be detected. It scans the
 * tags with regular expressions, because MuJoCo's {@code mju_getXMLDependencies} misses an asset whose folder is set in
 * another file, and the JDK's XML parser rejects comments that MuJoCo accepts.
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

    /** A mesh, texture or the like, as the file {@code from} names it. */
    private record Asset(String name, boolean texture, Path from) {}

    private ModelFiles(Path model, Set<Path> found) {
        folder = model.resolveSibling("");
        this.found = found;
    }

    /** Returns the model's own file, followed by those of its includes, attached models and assets that exist. */
    public static List<Path> of(Path model) {
        Set<Path> found = new LinkedHashSet<>();
        Path file = model.toAbsolutePath().normalize();
        if (!Files.isRegularFile(file)) return List.of(file);
        addModel(file, found);
        return List.copyOf(found);
    }

    /**
     * Locates the assets after all includes are scanned, since any included file's {@code <compiler>} sets their
     * folder.
     */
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
                // The attribute is file, or a cube texture's fileup, fileleft and so on, or URDF's filename.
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
