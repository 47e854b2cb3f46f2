package dev.canter.transport.ranks;

import dev.canter.transport.SharedFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A board of small files in a folder that all machines see: one for each rank's pulse, and one for the verdict. A file
 * ends in a checksum, since it may be read while it is written. An interrupt does not break {@code java.io}.
 */
final class FileHeartbeatStore implements HeartbeatStore {
    private static final String PULSE = "rank-";
    private static final String VERDICT = "verdict";
    private static final int PULSE_BYTES = 2 * Long.BYTES + 1;
    private static final int VERDICT_READS = 50;
    private static final long REREAD_NANOS = 20_000_000;

    private final Path folder;
    private final int rank;
    private final int size;

    private FileHeartbeatStore(Path folder, int rank, int size) {
        this.folder = folder;
        this.rank = rank;
        this.size = size;
    }

    static FileHeartbeatStore open(Path heartbeatFolder, Launch launch) {
        var board = new FileHeartbeatStore(heartbeatFolder.resolve(launch.attempt()), launch.rank(), launch.size());
        try {
            Files.createDirectories(board.folder);
            write(board.pulseFile(launch.rank()), encode(new Pulse(0, 0, false)));
        } catch (IOException e) {
            throw new LaunchException(
                    "Rank " + launch.rank() + " cannot write its heartbeat in " + board.folder
                            + ", which must be on a file system that all ranks share and may write to (" + e + ").",
                    e);
        }
        if (launch.rank() == 0) board.removeOtherAttempts(heartbeatFolder);
        return board;
    }

    private void removeOtherAttempts(Path heartbeatFolder) {
        for (File attempt : list(heartbeatFolder.toFile())) {
            if (attempt.toPath().equals(folder) || Files.isSymbolicLink(attempt.toPath())) continue;
            boolean ours = false;
            for (File file : list(attempt)) {
                if (file.getName().matches(PULSE + "\\d+|" + VERDICT)) ours |= file.delete();
            }
            if (ours) SharedFiles.remove(attempt.toPath());
        }
    }

    private static File[] list(File folder) {
        return Objects.requireNonNullElse(folder.listFiles(), new File[0]);
    }

    /** The last rank to do so removes the folder. */
    void remove() {
        SharedFiles.remove(pulseFile(rank).toPath());
        SharedFiles.remove(folder);
    }

    private File pulseFile(int owner) {
        return folder.resolve(PULSE + owner).toFile();
    }

    @Override
    public void post(Pulse own) {
        try {
            write(pulseFile(rank), encode(own));
        } catch (IOException e) {
            var _ = folder.toFile().mkdirs(); // a second job may have tidied it away; a lasting fault shows as silence
        }
    }

    private static byte[] encode(Pulse pulse) {
        return ByteBuffer.allocate(PULSE_BYTES)
                .putLong(pulse.beat())
                .putLong(pulse.calls())
                .put((byte) (pulse.left() ? 1 : 0))
                .array();
    }

    @Override
    public @Nullable Pulse pulseOf(int other) {
        return read(pulseFile(other))
                .map(ByteBuffer::wrap)
                .map(bytes -> new Pulse(bytes.getLong(), bytes.getLong(), bytes.get() == 1))
                .orElse(null);
    }

    @Override
    public RankFailure propose(RankFailure failure) {
        File file = folder.resolve(VERDICT).toFile();
        try {
            if (file.createNewFile()) {
                write(file, RankFailures.encode(failure));
                return failure;
            }
        } catch (IOException othersWillFindOutByThemselves) {
            return failure;
        }
        for (int i = 0; i < VERDICT_READS; i++) {
            RankFailure earlier = verdict();
            if (earlier != null) return earlier;
            TimedWait.nap(REREAD_NANOS);
        }
        return failure;
    }

    @Override
    public @Nullable RankFailure verdict() {
        // Opening the folder makes an NFS client forget which names it has found missing.
        try (var _ = Files.newDirectoryStream(folder)) {
            return read(folder.resolve(VERDICT).toFile())
                    .map(RankFailures::decode)
                    .orElse(null);
        } catch (IOException e) {
            return null;
        }
    }

    /** In place, so that a disk that has filled up stops no heartbeat. */
    private static void write(File file, byte[] bytes) throws IOException {
        try (var output = new RandomAccessFile(file, "rw")) {
            output.write(ByteBuffer.allocate(bytes.length + Integer.BYTES)
                    .put(bytes)
                    .putInt(checksum(bytes))
                    .array());
        }
    }

    private static Optional<byte[]> read(File file) {
        try (var input = new FileInputStream(file)) {
            byte[] all = input.readAllBytes();
            if (all.length <= Integer.BYTES) return Optional.empty();
            byte[] bytes = Arrays.copyOf(all, all.length - Integer.BYTES);
            return ByteBuffer.wrap(all).getInt(bytes.length) == checksum(bytes) ? Optional.of(bytes) : Optional.empty();
        } catch (IOException missingOrUnreadable) {
            return Optional.empty();
        }
    }

    private static int checksum(byte[] bytes) {
        var sum = new CRC32();
        sum.update(bytes);
        return (int) sum.getValue();
    }

    /** However many are lost, one of them follows a living rank. */
    @Override
    public int reach() {
        return 2;
    }

    /** Up to 250 ranks, the whole group beats no more than 250 times a second. */
    @Override
    public Duration period() {
        return Duration.ofMillis(Math.clamp(4L * size, 100, 1000));
    }

    @Override
    public String absenceHint() {
        return " If it did start, check that all machines share the folder " + folder + ".";
    }
}
