package dev.canter.backends.nav.gltf;

import dev.canter.common.BadInputException;
import dev.canter.env.scene.Point;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Which way is up in a scene, by Habitat's rule: as {@code NAME.stage_config.json} beside it says, and otherwise +z in
 * a {@code .glb} that has no such file, and +y in all others.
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
            Entry stage = exists ? Entry.parse(Bytes.of(file)) : Entry.NONE;
            statesUp = stage.has("up");
            assumesZ = !exists && scene.toString().endsWith(".glb");
            upright = Transform.upright(stage, assumesZ ? new Point(0, 0, 1) : new Point(0, 1, 0));
        } catch (Flaw flaw) {
            throw new BadInputException(file + " cannot be used: " + flaw.getMessage() + ". Correct or remove it");
        }
    }

    /** The scene's config, or where one would be written. That of {@code X.basis.glb} may be named for {@code X}. */
    public static Path fileOf(Path scene) {
        String name = withoutExtension(String.valueOf(scene.getFileName()));
        Path own = scene.resolveSibling(name + SUFFIX);
        Path shared = scene.resolveSibling(withoutExtension(name) + SUFFIX);
        return !Files.exists(own) && Files.exists(shared) ? shared : own;
    }

    public boolean statesUp() {
        return statesUp;
    }

    /** Where no config states it: whether +z is taken to be up, and not +y. */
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
