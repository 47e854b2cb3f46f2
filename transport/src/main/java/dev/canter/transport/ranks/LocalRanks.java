package dev.canter.transport.ranks;

import dev.canter.transport.Lifeline;
import dev.canter.transport.MappedFile;
import dev.canter.transport.SharedFiles;
import dev.canter.transport.waiting.Futex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Creates groups of ranks on one machine, which communicate through shared memory. They need no MPI and open no socket.
 */
public final class LocalRanks {
    private LocalRanks() {}

    /**
     * Makes this process rank 0, starts the other ranks with {@code command}, and returns when all have joined. The
     * others share this process's output and must call {@link #follow}. Closing the group gives them five seconds to
     * end, and then kills them.
     *
     * @param sharedFolder where the shared file is created. It takes about half a megabyte for each rank
     */
    public static RankGroup lead(int size, ProcessBuilder command, Path sharedFolder, Deadlines deadlines) {
        requireRanks(size);
        Path path = SharedFiles.newPath(sharedFolder);
        var followers = new FollowerProcesses();
        MappedFile file;
        try {
            // The followers start before the file is created, so that they can remove it if this process is killed.
            followers.start(size, command, path);
            file = createSharedFile(path, sharedFolder, size);
        } catch (IOException e) {
            followers.killAll();
            throw new LaunchException("Cannot start the other ranks: " + e.getMessage(), e);
        } catch (LaunchException e) {
            followers.killAll();
            throw e;
        }
        SharedMemoryLayout layout = SharedMemoryLayout.of(file, size);
        HeartbeatThread heartbeats = startHeartbeats(0, layout, deadlines);
        Runnable release = () -> {
            followers.stop(heartbeats.failure());
            SharedFiles.unmap(file);
        };
        try {
            followers.signalReady(heartbeats);
            return join(0, layout, heartbeats, Futex.isAvailable(), release);
        } finally {
            SharedFiles.deleteQuietly(path);
        }
    }

    /** Whether another process has started this one with {@link #lead}. */
    public static boolean wasStarted() {
        return System.getenv(FollowerProcesses.MEMORY_VARIABLE) != null;
    }

    /**
     * Joins the group of the process that started this one. If that process dies, the group fails at once, and five
     * seconds later this process halts, whatever it is doing. Standard input is taken over to detect that.
     */
    public static RankGroup follow(Deadlines deadlines) {
        if (!wasStarted()) throw new LaunchException("This process was not started as a rank by another.");
        int rank = Integer.parseInt(System.getenv(FollowerProcesses.RANK_VARIABLE));
        int size = Integer.parseInt(System.getenv(FollowerProcesses.SIZE_VARIABLE));
        Path path = Path.of(System.getenv(FollowerProcesses.MEMORY_VARIABLE));
        try {
            Lifeline lifeline =
                    Lifeline.awaitReady().filter(_ -> !Files.notExists(path)).orElseThrow(RankFailures::leaderExited);
            SharedMemoryLayout layout = SharedMemoryLayout.of(MappedFile.open(path), size);
            HeartbeatThread heartbeats = startHeartbeats(rank, layout, deadlines);
            lifeline.haltWithParent(() -> {
                SharedFiles.deleteQuietly(path);
                heartbeats.reportExit(RankFailures.leaderExited());
                TimedWait.sleep(FollowerProcesses.GRACE_PERIOD);
            });
            return join(rank, layout, heartbeats, lifeline.useFutex(), () -> {});
        } catch (IOException e) {
            throw new LaunchException("Rank " + rank + " cannot open the memory that the ranks share: " + e, e);
        } catch (RankFailure e) {
            if (e.rank() == 0) SharedFiles.deleteQuietly(path);
            throw e;
        }
    }

    /**
     * Creates a group whose ranks are threads of this process, so that tests of several ranks need not start JVMs.
     * Returns each rank's end, in rank order. All must be closed.
     */
    public static List<RankGroup> inThisProcess(int size, Path sharedFolder, Deadlines deadlines) {
        requireRanks(size);
        Path path = SharedFiles.newPath(sharedFolder);
        MappedFile file = createSharedFile(path, sharedFolder, size);
        SharedFiles.deleteQuietly(path);
        SharedMemoryLayout layout = SharedMemoryLayout.of(file, size);
        var open = new AtomicInteger(size);
        Runnable release = () -> {
            if (open.decrementAndGet() == 0) SharedFiles.unmap(file);
        };
        List<CompletableFuture<RankGroup>> joins = IntStream.range(0, size)
                .mapToObj(rank -> CompletableFuture.supplyAsync(
                        () -> join(
                                rank, layout, startHeartbeats(rank, layout, deadlines), Futex.isAvailable(), release),
                        Thread.ofPlatform().daemon()::start))
                .toList();
        return joins.stream().map(CompletableFuture::join).toList();
    }

    private static void requireRanks(int size) {
        if (size < 1) throw new LaunchException("A group needs at least one rank, not " + size + ".");
    }

    private static HeartbeatThread startHeartbeats(int rank, SharedMemoryLayout layout, Deadlines deadlines) {
        return HeartbeatThread.start(rank, layout.size(), new MemoryHeartbeatStore(rank, layout), deadlines);
    }

    private static RankGroup join(
            int rank, SharedMemoryLayout layout, HeartbeatThread heartbeats, boolean useFutex, Runnable release) {
        var engine = new SharedMemoryEngine(rank, layout, heartbeats, useFutex);
        return new MonitoredGroup(rank, layout.size(), engine, heartbeats, release).join();
    }

    private static MappedFile createSharedFile(Path path, Path folder, int size) {
        long bytes = SharedMemoryLayout.bytesFor(size);
        try {
            return SharedFiles.create(path, bytes);
        } catch (IOException e) {
            throw new LaunchException(
                    size + " ranks need " + Math.ceilDiv(bytes, 1 << 20) + " MB of shared memory in " + folder
                            + ", which has " + (folder.toFile().getUsableSpace() >> 20) + " MB free (" + e.getMessage()
                            + "); make room there, or choose another place with env.shared_memory_folder",
                    e);
        }
    }
}
