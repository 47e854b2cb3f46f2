package dev.canter.policy.checkpoint;

import dev.canter.common.BadInputException;
import dev.canter.common.files.OutputFiles;
import dev.canter.common.files.Replaceable;
import dev.canter.common.internal.FileErrors;
import dev.canter.common.internal.Interrupts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Reads and writes checkpoints as safetensors files with a format version and a checksum. Writes are atomic. */
public final class CheckpointFile {
    /** The version that this release writes. It reads this and all earlier versions. */
    public static final int FORMAT_VERSION = 2;

    private static final String VERSION = "format_version";
    private static final String CHECKSUM = "checksum";
    private static final String CRC = "crc32c:";

    /** Outside the run's locked folders, only a file that Canter's checksum identifies as a checkpoint is replaced. */
    private static final Replaceable REPLACEABLE =
            Replaceable.IN_LOCKED_FOLDER.or(Replaceable.startingWith(".{8}\\{.*\"" + CHECKSUM + "\":\"" + CRC));

    private CheckpointFile() {}

    /** Writes a file. It may replace an earlier checkpoint, but no other kind of file. */
    public static void write(Checkpoint checkpoint, Path file) throws IOException {
        SortedMap<String, String> metadata = new TreeMap<>(checkpoint.metadata());
        metadata.put(VERSION, Integer.toString(FORMAT_VERSION));
        metadata.put(CHECKSUM, checksum(checkpoint.tensors(), metadata));
        OutputFiles.write(file, REPLACEABLE, out -> Safetensors.write(checkpoint.tensors(), metadata, out));
    }

    /**
     * Reads and verifies a file.
     *
     * @throws BadInputException if the file is missing, damaged or from a later release
     */
    public static Checkpoint read(Path file) {
        try {
            return readIfWhole(file);
        } catch (DamagedFileException e) {
            throw new BadInputException(
                    file + " is not a whole checkpoint: " + e.getMessage()
                            + "; use another checkpoint of the run, or copy this one again",
                    e);
        }
    }

    /** As {@link #read}, but reports damage with a checked exception, for a caller that can try another file. */
    public static Checkpoint readIfWhole(Path file) throws DamagedFileException {
        return verify(file, readUnverified(file));
    }

    /** As {@link #read}, but also takes a safetensors file that another program wrote, which has no checksum. */
    public static Checkpoint readWeights(Path file) {
        try {
            Checkpoint weights = readUnverified(file);
            return weights.metadata().getOrDefault(CHECKSUM, "").startsWith(CRC) ? verify(file, weights) : weights;
        } catch (DamagedFileException e) {
            TorchFile.throwIfPickle(file);
            throw new BadInputException(
                    file + " holds no whole weights: " + e.getMessage() + "; copy or convert it again", e);
        }
    }

    private static Checkpoint readUnverified(Path file) throws DamagedFileException {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no checkpoint file at " + file + "; check the path");
        }
        try {
            return Interrupts.deferDuring(() -> Safetensors.read(file));
        } catch (DamagedFileException e) {
            throw e;
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot read " + file + ": " + FileErrors.reason(e) + "; check its permissions", e);
        }
    }

    private static Checkpoint verify(Path file, Checkpoint checkpoint) throws DamagedFileException {
        String version = checkpoint.metadata().getOrDefault(VERSION, "");
        if (!version.matches("[1-9][0-9]{0,8}")) throw new DamagedFileException("it has no Canter format version");
        if (Integer.parseInt(version) > FORMAT_VERSION) {
            // A flipped bit in the version must count as damage. If it passed for a later release, a resume would stop
            // instead of trying the previous checkpoint.
            if (IntStream.rangeClosed(1, FORMAT_VERSION)
                    .anyMatch(known -> checksumMatchesAsVersion(known, checkpoint))) {
                throw new DamagedFileException(
                        "its format version was changed to " + version + " after it was written");
            }
            throw new BadInputException(file + " has format version " + version + ", but this release reads up to "
                    + FORMAT_VERSION + "; upgrade Canter");
        }
        if (!checksumMatchesAsVersion(Integer.parseInt(version), checkpoint)) {
            throw new DamagedFileException("its checksum does not match its content");
        }
        return checkpoint;
    }

    private static boolean checksumMatchesAsVersion(int version, Checkpoint checkpoint) {
        SortedMap<String, String> metadata = new TreeMap<>(checkpoint.metadata());
        metadata.put(VERSION, Integer.toString(version));
        return checksum(checkpoint.tensors(), metadata).equals(metadata.get(CHECKSUM));
    }

    /** Covers the content and not the file's layout, so a file that another tool has only rewritten still passes. */
    private static String checksum(SortedMap<String, Tensor> tensors, SortedMap<String, String> metadata) {
        CRC32C crc = new CRC32C();
        metadata.forEach((key, text) -> {
            if (!key.equals(CHECKSUM)) crc.update((key + '\0' + text + '\0').getBytes(StandardCharsets.UTF_8));
        });
        tensors.forEach((name, tensor) -> {
            crc.update((name + '\0' + tensor.type().name() + tensor.shape() + '\0').getBytes(StandardCharsets.UTF_8));
            crc.update(tensor.buffer());
        });
        return CRC + HexFormat.of().toHexDigits((int) crc.getValue());
    }
}
