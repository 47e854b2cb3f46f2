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
 * Heartbeats for ranks under MPI, as small files in a folder that all machines see: one for each rank, and one for the
 * first failure. Each file ends in a checksum, since it may be read while it is being written. The files are accessed
 * through {@code java.io}, because an interrupt would close a channel of {@code java.nio}.
 */
final class FileHeartbeatStore implements HeartbeatStore {
    private static final String RANK_FILE_PREFIX = "rank-";
    private static final String FAILURE_FILE = "verdict";
    private static final int HEARTBEAT_BYTES = 2 * Long.BYTES + 1;

    // How long to wait for the content of a failure file that another rank has just created.
    private static final int FAILURE_READ_ATTEMPTS = 50;
    private static final long FAILURE_READ_PAUSE_NANOS = 20_000_000;

    private final Path folder;
    private final int rank;
    private final int size;

    private FileHeartbeatStore(Path folder, int rank, int size) {
        this.folder = folder;
        this.rank = rank;
        this.size = size;
    }

    /** Uses a subfolder for this launch. Rank 0 also removes the subfolders that earlier launches have left. */
    static FileHeartbeatStore open(Path heartbeatFolder, RankPlacement placement) {
        var store = new FileHeartbeatStore(
                heartbeatFolder.resolve(placement.attempt()), placement.rank(), placement.size());
        try {
            Files.createDirectories(store.folder);
            write(store.fileOf(placement.rank()), encode(new Heartbeat(0, 0, false)));
        } catch (IOException e) {
            throw new LaunchException(
                    "Rank " + placement.rank() + " cannot write its heartbeat in " + store.folder
                            + ", which must be on a file system that all ranks share and may write to (" + e + ").",
                    e);
        }
        if (placement.rank() == 0) store.removeOtherLaunches(heartbeatFolder);
        return store;
    }

    private void removeOtherLaunches(Path heartbeatFolder) {
        for (File other : list(heartbeatFolder.toFile())) {
            if (other.toPath().equals(folder) || Files.isSymbolicLink(other.toPath())) continue;
            boolean heldHeartbeats = false;
            for (File file : list(other)) {
                if (file.getName().matches(RANK_FILE_PREFIX + "\\d+|" + FAILURE_FILE)) heldHeartbeats |= file.delete();
            }
            if (heldHeartbeats) SharedFiles.deleteQuietly(other.toPath());
        }
    }

    private static File[] list(File folder) {
        return Objects.requireNonNullElse(folder.listFiles(), new File[0]);
    }

    /** Removes this rank's file, and the folder if that was the last file in it. */
    void remove() {
        SharedFiles.deleteQuietly(fileOf(rank).toPath());
        SharedFiles.deleteQuietly(folder);
    }

    @Override
    public void publish(Heartbeat own) {
        try {
            write(fileOf(rank), encode(own));
        } catch (IOException e) {
            // Another launch may have removed the folder. If the fault lasts, the others report this rank as silent.
            var _ = folder.toFile().mkdirs();
        }
    }

    @Override
    public @Nullable Heartbeat heartbeatOf(int other) {
        return read(fileOf(other))
                .map(ByteBuffer::wrap)
                .map(bytes -> new Heartbeat(bytes.getLong(), bytes.getLong(), bytes.get() == 1))
                .orElse(null);
    }

    @Override
    public RankFailure recordFailure(RankFailure failure) {
        File file = folder.resolve(FAILURE_FILE).toFile();
        try {
            if (file.createNewFile()) {
                write(file, RankFailures.encode(failure));
                return failure;
            }
        } catch (IOException e) {
            return failure; // the other ranks must detect the failure by themselves
        }
        for (int i = 0; i < FAILURE_READ_ATTEMPTS; i++) {
            RankFailure earlier = firstFailure();
            if (earlier != null) return earlier;
            TimedWait.park(FAILURE_READ_PAUSE_NANOS);
        }
        return failure;
    }

    @Override
    public @Nullable RankFailure firstFailure() {
        // An NFS client caches that a file is missing. Opening the folder clears that cache.
        try (var _ = Files.newDirectoryStream(folder)) {
            return read(folder.resolve(FAILURE_FILE).toFile())
                    .map(RankFailures::decode)
                    .orElse(null);
        } catch (IOException e) {
            return null;
        }
    }

    /** Two are enough: however many ranks are lost, one of them directly follows a living rank. */
    @Override
    public int ranksWatched() {
        return 2;
    }

    /** Grows with the group, so that up to 250 ranks write no more than 250 files a second in all. */
    @Override
    public Duration period() {
        return Duration.ofMillis(Math.clamp(4L * size, 100, 1000));
    }

    @Override
    public String absenceHint() {
        return " If it did start, check that all machines share the folder " + folder + ".";
    }

    private File fileOf(int owner) {
        return folder.resolve(RANK_FILE_PREFIX + owner).toFile();
    }

    private static byte[] encode(Heartbeat heartbeat) {
        return ByteBuffer.allocate(HEARTBEAT_BYTES)
                .putLong(heartbeat.sequence())
                .putLong(heartbeat.calls())
                .put((byte) (heartbeat.hasLeft() ? 1 : 0))
                .array();
    }

    /** Overwrites the file in place. That needs no new disk block, so heartbeats continue when the disk is full. */
    private static void write(File file, byte[] bytes) throws IOException {
        try (var output = new RandomAccessFile(file, "rw")) {
            output.write(ByteBuffer.allocate(bytes.length + Integer.BYTES)
                    .put(bytes)
                    .putInt(checksum(bytes))
                    .array());
        }
    }

    /** Empty if the file is missing, unreadable or half written. */
    private static Optional<byte[]> read(File file) {
        try (var input = new FileInputStream(file)) {
            byte[] all = input.readAllBytes();
            if (all.length <= Integer.BYTES) return Optional.empty();
            byte[] bytes = Arrays.copyOf(all, all.length - Integer.BYTES);
            return ByteBuffer.wrap(all).getInt(bytes.length) == checksum(bytes) ? Optional.of(bytes) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static int checksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
