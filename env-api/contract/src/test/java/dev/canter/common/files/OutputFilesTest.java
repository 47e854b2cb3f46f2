package dev.canter.common.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.files.OutputFiles.Content;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
    private static final Replaceable OURS = Replaceable.startingWith("ours");

    @TempDir
    Path folder;

    private static void write(Path file, Replaceable replaceable, String text) throws IOException {
        OutputFiles.write(file, replaceable, Content.of(text));
    }

    @Test
    void onlyAnEmptyFileOrAnEarlierOutputIsReplaced() throws IOException {
        Path output = Files.createFile(folder.resolve("output"));
        Path notes = Files.writeString(folder.resolve("notes"), "not ours");

        write(output, OURS, "ours 1");
        write(output, OURS, "ours 2");

        assertThat(output).hasContent("ours 2");
        assertThatThrownBy(() -> write(notes, OURS, "ours")).hasMessageContaining("not an earlier output");
        assertThatThrownBy(() -> OutputFiles.duplicate(output, notes, OURS)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> OutputFiles.link(notes, output)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> OutputFiles.delete(notes, OURS)).isInstanceOf(IOException.class);
        assertThat(notes).hasContent("not ours");
        assertThat(folder.toFile().list()).containsOnly("output", "notes");
    }

    @Test
    void aFileThatAppearsDuringALongWriteIsKept() throws IOException {
        Path file = folder.resolve("file");
        assertThatThrownBy(() -> OutputFiles.write(file, OURS, unused -> Files.writeString(file, "mine")))
                .isInstanceOf(IOException.class);
        assertThat(file).hasContent("mine");
    }

    @Test
    void writersOfOneNameAllKeepTheirFilesAndEqualContentIsKeptOnce() throws Exception {
        Path name = folder.resolve("step-1.jsonl");
        List<Future<Path>> files = new ArrayList<>();
        var threads = Executors.newFixedThreadPool(8);
        try {
            for (int i = 0; i < 8; i++) {
                Content content = Content.of("row " + i);
                files.add(threads.submit(() -> OutputFiles.writeUnderFreeName(name, content)));
            }
        } finally {
            threads.shutdown();
        }

        for (int i = 0; i < 8; i++) assertThat(files.get(i).get()).hasContent("row " + i);
        assertThat(OutputFiles.writeUnderFreeName(name, Content.of("row 5")))
                .isEqualTo(files.get(5).get());
        assertThat(folder.toFile().list()).hasSize(8).contains("step-1.jsonl", "step-1-8.jsonl");
        assertThat(OutputFiles.freeName(name)).hasFileName("step-1-9.jsonl");
    }

    @Test
    void aDuplicateOutlivesTheReplacementOfItsSource() throws IOException {
        Path latest = Files.writeString(folder.resolve("latest"), "ours 1");
        Path best = folder.resolve("best");

        OutputFiles.duplicate(latest, best, OURS);
        OutputFiles.duplicate(latest, best, OURS);
        write(latest, OURS, "ours 2");

        assertThat(best).hasContent("ours 1");
        assertThat(folder.toFile().list()).containsOnly("latest", "best");
    }

    @Test
    void anInterruptBeforeOrDuringAWriteDoesNotLoseIt() throws IOException {
        Path file = folder.resolve("file");
        Path copy = folder.resolve("copy");
        try {
            OutputFiles.write(file, OURS, out -> {
                Thread.currentThread().interrupt();
                Content.of("ours 1").writeTo(out);
            });
            write(file, OURS, "ours 2");
            OutputFiles.write(copy, OURS, Content.copyOf(file));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(copy).hasContent("ours 2");
    }

    @Test
    void twoWritersOfOneLogKeepEachOthersLines() throws IOException {
        Path log = folder.resolve("log");
        try (FileChannel one = OutputFiles.append(log, /* mustBeNew= */ false);
                FileChannel other = OutputFiles.append(log, /* mustBeNew= */ false)) {
            one.write(UTF_8.encode("a"));
            other.write(UTF_8.encode("b"));
            one.write(UTF_8.encode("c"));
        }
        assertThat(log).hasContent("abc");
    }

    @Test
    void onlyOldDraftsAreSweptAway() throws IOException {
        var killed = new Draft(folder.resolve("killed"));
        var live = new Draft(folder.resolve("live"));
        killed.write(Content.of("half"));
        live.write(Content.of("half"));
        Path other = Files.createFile(folder.resolve(".download.part"));
        for (Path old : new Path[] {killed.path(), other}) Files.setLastModifiedTime(old, FileTime.fromMillis(0));

        Draft.removeAbandoned(folder);

        assertThat(folder.toFile().listFiles())
                .containsExactlyInAnyOrder(other.toFile(), live.path().toFile());
    }
}
