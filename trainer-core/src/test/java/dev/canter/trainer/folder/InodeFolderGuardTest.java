package dev.canter.trainer.folder;

import static dev.canter.common.files.Replaceable.IN_LOCKED_FOLDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.files.FolderMovedException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.OutputFiles.Content;
import dev.canter.common.files.Replaceable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InodeFolderGuardTest {
    private static final Replaceable OURS = Replaceable.startingWith("ours");

    @TempDir
    Path folder;

    private static void write(Path file, Replaceable replaceable, String text) throws IOException {
        OutputFiles.write(file, replaceable, Content.of(text));
    }

    @Test
    void recordsAreReplacedOnlyUnderALock() throws IOException {
        Path record = Files.writeString(folder.resolve("record"), "1");
        try (var _ = InodeFolderGuard.of(folder)) {
            assertThatThrownBy(() -> write(record, IN_LOCKED_FOLDER, "2")).isInstanceOf(IOException.class);
        }
        try (var _ = InodeFolderGuard.lock(folder, ".lock").orElseThrow()) {
            write(record, IN_LOCKED_FOLDER, "3");
        }
        assertThatThrownBy(() -> write(record, IN_LOCKED_FOLDER, "4")).isInstanceOf(IOException.class);
        assertThat(record).hasContent("3");
    }

    @ParameterizedTest(name = "deleted: {0}")
    @ValueSource(booleans = {false, true})
    void nothingIsWrittenWhereAGuardedFolderWas(boolean deleted) throws IOException {
        Path run = Files.createDirectory(folder.resolve("run"));
        Path theirs = run.resolve("record");
        try (var _ = InodeFolderGuard.of(run)) {
            if (deleted) {
                Files.delete(run);
            } else {
                Files.move(run, folder.resolve("aside"));
            }
            Files.createDirectory(run);
            Files.writeString(theirs, "ours, but of another run");

            List<ThrowingCallable> writes = List.of(
                    () -> write(theirs, OURS, "ours"),
                    () -> OutputFiles.writeUnderFreeName(theirs, Content.of("ours")),
                    () -> OutputFiles.append(theirs, /* mustBeNew= */ false),
                    () -> OutputFiles.delete(theirs, OURS),
                    () -> OutputFiles.link(run.resolve("link"), theirs),
                    () -> OutputFiles.createFolders(run.resolve("eval")));
            assertThat(writes).allSatisfy(write -> assertThatThrownBy(write).isInstanceOf(FolderMovedException.class));
        }
        assertThat(run.toFile().list()).containsExactly("record");
        assertThat(theirs).hasContent("ours, but of another run");
    }
}
