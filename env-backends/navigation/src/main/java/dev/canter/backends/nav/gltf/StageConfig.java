package dev.canter.backends.nav.gltf;

import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Decides which way is up in a scene, by Habitat's rule. The file {@code NAME.stage_config.json} beside the scene may
 * state it. Otherwise it is +z in a {@code .glb} that has no such file, and +y in every other scene.
 */
public final class StageConfig {
    private static final String SUFFIX = ".stage_config.json";

    private final boolean statesUp;
    private final boolean assumesZ;
    private final Transform upright;

    /** Throws {@link BadInputException} if the scene's config is damaged. */
    public StageConfig(Path scene) {
        Path file = fileOf(scene);
        boolean exists = Files.exists(file);
        try {
            JsonValue stage = exists ? JsonValue.parse(ByteRange.of(file)) : JsonValue.NONE;
            statesUp = stage.has("up");
            assumesZ = !exists && scene.toString().endsWith(".glb");
            upright = Transform.upright(stage, assumesZ ? new Point(0, 0, 1) : new Point(0, 1, 0));
        } catch (GltfException e) {
            throw new BadInputException(file + " cannot be used: " + e.getMessage() + ". Correct or remove it");
        }
    }

    /** The path of a scene's config, whether or not it exists. {@code X.basis.glb} may use the config of {@code X}. */
    public static Path fileOf(Path scene) {
        String name = withoutExtension(String.valueOf(scene.getFileName()));
        Path own = scene.resolveSibling(name + SUFFIX);
        Path shared = scene.resolveSibling(withoutExtension(name) + SUFFIX);
        return !Files.exists(own) && Files.exists(shared) ? shared : own;
    }

    public boolean statesUp() {
        return statesUp;
    }

    /** Whether +z, and not +y, is taken to be up if no config states it. */
    public boolean assumesZ() {
        return assumesZ;
    }

    Transform upright() {
        return upright;
    }

    private static String withoutExtension(String name) {
        return name.replaceFirst("\\.[^.]*$", "");
    }
}
