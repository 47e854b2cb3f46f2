package dev.canter.policy.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignFileTest {
    @TempDir
    private Path folder;

    private Path write(String type, String hex) throws IOException {
        byte[] header = ("{\"w\":{\"dtype\":\"" + type + "\",\"shape\":[2],\"data_offsets\":[0,4]}}")
                .getBytes(StandardCharsets.UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(8 + header.length + 4).order(ByteOrder.LITTLE_ENDIAN);
        return Files.write(
                folder.resolve("w.safetensors"),
                bytes.putLong(header.length)
                        .put(header)
                        .put(HexFormat.of().parseHex(hex))
                        .array());
    }

    @ParameterizedTest
    @CsvSource({"F16, 003e00c0", "BF16, c03f00c0"})
    void halfPrecisionIsWidened(String type, String hex) throws IOException {
        assertThat(CheckpointFile.readWeights(write(type, hex)).tensor("w").floats())
                .containsExactly(1.5f, -2);
    }

    @ParameterizedTest
    @CsvSource({"0100ff83, 0x1p-24, -0x3ffp-24", "ff7b0080, 65504, -0.0", "00fc007e, -Infinity, NaN"})
    void theExtremesOfHalfPrecisionAreExact(String hex, float first, float second) throws IOException {
        assertThat(CheckpointFile.readWeights(write("F16", hex)).tensor("w").floats())
                .isEqualTo(new float[] {first, second});
    }

    @ParameterizedTest
    @CsvSource({"504b030400000808", "80028a0a6cfc9c46"})
    void aPickleIsRefusedWithTheWayToConvertIt(String start) throws IOException {
        Path file = Files.write(folder.resolve("ckpt.pth"), HexFormat.of().parseHex(start));

        assertThatThrownBy(() -> CheckpointFile.readWeights(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("torch.load(\"" + file, "save_file(");
    }

    @Test
    void aCheckpointIsStillVerified() throws IOException {
        var checkpoint = new Checkpoint();
        checkpoint.put("w", Tensor.of(1));
        Path file = folder.resolve("own.safetensors");
        CheckpointFile.write(checkpoint, file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1] ^= 1;
        Files.write(file, bytes);

        assertThatThrownBy(() -> CheckpointFile.readWeights(file)).hasMessageContaining("checksum does not match");
    }
}
