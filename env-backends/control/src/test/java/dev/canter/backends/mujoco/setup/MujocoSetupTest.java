package dev.canter.backends.mujoco.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class MujocoSetupTest {
    @TempDir
    private Path folder;

    /** Anything else in the cache would stay there for good if the process were killed. */
    @Test
    @Timeout(60)
    void createsNothingOutsideItsScratchFolderButTheFinishedInstallation() throws Exception {
        Path cache = Files.createDirectory(folder.resolve("cache"));
        Path scratch = Files.createDirectory(cache.resolve("scratch"));
        var setup = new MujocoSetup(cache.resolve("mujoco"));
        List<String> created = new ArrayList<>();

        try (WatchService watcher = cache.getFileSystem().newWatchService()) {
            cache.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            setup.fetch(fakeConda(), scratch);
            while (!created.contains("mujoco")) {
                WatchKey key = watcher.take();
                key.pollEvents().forEach(event -> created.add(String.valueOf(event.context())));
                key.reset();
            }
        }

        assertThat(created).containsExactly("mujoco");
        assertThat(setup.isComplete()).isTrue();
        assertThat(scratch).doesNotExist();
    }

    /** An installer that puts an empty library and an empty model into the prefix, which is its fourth argument. */
    private Conda fakeConda() throws IOException {
        Path script = Files.writeString(folder.resolve("conda"), """
                #!/bin/sh
                models="$4/gymnasium/envs/mujoco/assets"
                mkdir -p "$4/lib" "$models"
                touch "$4/lib/libmujoco.so" "$models/hopper.xml"
                """);
        return new Conda(Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------")));
    }
}
