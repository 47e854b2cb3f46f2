package dev.canter.policy.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    private final Checkpoint checkpoint = new Checkpoint();
    private Path file;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        checkpoint.put("weights", Tensor.of(List.of(1, 3), new float[] {-0f, Float.NaN, 2}));
        checkpoint.put("bytes", Tensor.ofBytes(new byte[] {1, -1, 3}));
        checkpoint.put("mean", Tensor.of(0.1));
        checkpoint.put("none", Tensor.of());
        checkpoint.put("steps", Tensor.ofLongs(Long.MAX_VALUE));
        checkpoint.put("note", "é \"🐎\"\n");
        file = folder.resolve("latest.safetensors");
        CheckpointFile.write(checkpoint, file);
    }

    @Test
    void readsBackWhatWasWrittenAndWritesItAgainAlike() throws IOException {
        Checkpoint read = CheckpointFile.read(file);
        assertThat(read.tensors()).isEqualTo(checkpoint.tensors());
        assertThat(read.metadata()).containsAllEntriesOf(checkpoint.metadata());
        CheckpointFile.write(read, file.resolveSibling("again"));
        assertThat(file.resolveSibling("again")).hasSameBinaryContentAs(file);
    }

    @Test
    void aFileOfAnyOtherLengthIsDamaged() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int length = 0; length < whole.length + 9; length++) {
            if (length != whole.length) assertDamaged(Arrays.copyOf(whole, length), "length " + length);
        }
    }

    @Test
    void aFileWithAnyBitFlippedIsDamaged() throws IOException {
        // Text without hexadecimal escapes, which mean the same in either case.
        checkpoint.put("note", "é");
        CheckpointFile.write(checkpoint, file);
        byte[] whole = Files.readAllBytes(file);
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            assertDamaged(flipped, "bit " + bit);
        }
    }

    @Test
    void aLaterFormatAsksForAnUpgradeAndIsNotTakenForDamage() throws IOException {
        OutputFiles.write(
                file,
                unused -> true,
                out -> Safetensors.write(checkpoint.tensors(), Map.of("format_version", "99"), out));
        assertThatThrownBy(() -> CheckpointFile.readIfWhole(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("version 99", "upgrade");
    }

    @Test
    void anotherProgramsFileIsRefused() throws IOException {
        OutputFiles.write(
                file, unused -> true, out -> Safetensors.write(checkpoint.tensors(), Map.of("format", "pt"), out));
        assertThatThrownBy(() -> CheckpointFile.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), "no Canter format version");
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatThrownBy(() -> CheckpointFile.read(file.resolveSibling("absent")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("no checkpoint file", "absent");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoDraft() {
        assertThatThrownBy(() -> OutputFiles.write(file, unused -> true, out -> {
                    out.write(new byte[10]);
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(CheckpointFile.read(file).tensors()).isEqualTo(checkpoint.tensors());
        assertThat(file.getParent().toFile().list()).containsExactly("latest.safetensors");
    }

    @Test
    void anInterruptedThreadCanStillSave() throws IOException {
        checkpoint.put("note", "last words");
        Thread.currentThread().interrupt();
        try {
            CheckpointFile.write(checkpoint, file);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(CheckpointFile.read(file).text("note")).isEqualTo("last words");
    }

    @Test
    void onlyACheckpointOfCantersIsReplaced() throws IOException {
        OutputFiles.write(
                file, unused -> true, out -> Safetensors.write(checkpoint.tensors(), Map.of("format", "pt"), out));
        Path notes = Files.writeString(file.resolveSibling("notes"), "mine");

        for (Path foreign : List.of(file, notes)) {
            byte[] before = Files.readAllBytes(foreign);
            assertThatThrownBy(() -> CheckpointFile.write(checkpoint, foreign)).hasMessageContaining("it is there");
            assertThat(foreign).hasBinaryContent(before);
        }
    }

    private void assertDamaged(byte[] content, String description) throws IOException {
        // Some file systems flush a file that is overwritten in place.
        Files.delete(file);
        Files.write(file, content);
        assertThatThrownBy(() -> CheckpointFile.readIfWhole(file), description)
                .isInstanceOf(DamagedFileException.class);
    }
}
