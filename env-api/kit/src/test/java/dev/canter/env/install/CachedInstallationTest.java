package dev.canter.env.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class CachedInstallationTest {
    @TempDir
    private Path folder;

    /** Anything else in the cache would stay there for good if the process were killed. */
    @Test
    @Timeout(60)
    void createsNothingOutsideItsScratchFolderButTheFinishedInstallation() throws Exception {
        Path cache = Files.createDirectory(folder.resolve("cache"));
        Path scratch = Files.createDirectory(cache.resolve("scratch"));
        var installation = new CachedInstallation("Engine", cache.resolve("engine"), List.of(Path.of("library")));
        List<String> created = new ArrayList<>();

        try (WatchService watcher = cache.getFileSystem().newWatchService()) {
            cache.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            installation.build(scratch, inside -> {
                Path staged = Files.createDirectory(inside.resolve("staged"));
                Files.createFile(staged.resolve("library"));
                return staged;
            });
            while (!created.contains("engine")) {
                WatchKey key = watcher.take();
                key.pollEvents().forEach(event -> created.add(String.valueOf(event.context())));
                key.reset();
            }
        }

        assertThat(created).containsExactly("engine");
        assertThat(installation.isComplete()).isTrue();
        assertThat(scratch).doesNotExist();
    }
}
