package dev.canter.trainer.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.settings.Binder;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.trainer.config.EnvConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelDigestTest {
    @TempDir
    private Path folder;

    private final Checkpoint checkpoint = new Checkpoint();

    @Test
    void aMovedModelIsTheSameAndSwappedAssetsAreNamed() throws IOException {
        digest("first/scene.xml", "left", "right").save(checkpoint);

        assertThat(digest("moved/other.xml", "left", "right").check(checkpoint, settings(false)))
                .isEmpty();
        ModelDigest swapped = digest("first/scene.xml", "right", "left");
        assertThatThrownBy(() -> swapped.check(checkpoint, settings(false)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("left.stl", "right.stl", "env.accept_changed_model=true")
                .hasMessageNotContaining("scene.xml");
        assertThat(swapped.check(checkpoint, settings(true)).orElseThrow()).contains("left.stl");
    }

    @Test
    void aCheckpointWithoutADigestTakesAnyModel() throws IOException {
        new ModelDigest(List.of()).save(checkpoint);

        assertThat(digest("scene.xml", "left", "right").check(checkpoint, settings(false)))
                .isEmpty();
    }

    private ModelDigest digest(String name, String left, String right) throws IOException {
        Path main = folder.resolve(name);
        Files.createDirectories(main.getParent());
        return new ModelDigest(List.of(
                Files.writeString(main, "scene"),
                Files.writeString(main.resolveSibling("left.stl"), left),
                Files.writeString(main.resolveSibling("right.stl"), right)));
    }

    private static EnvConfig settings(boolean accept) {
        return Binder.bind(
                EnvConfig.class,
                "env",
                Map.of("env.id", "robot", EnvConfig.ACCEPT_CHANGED_MODEL, String.valueOf(accept)));
    }
}
