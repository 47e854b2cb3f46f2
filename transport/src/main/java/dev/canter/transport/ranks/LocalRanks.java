package dev.canter.transport.ranks;

import dev.canter.transport.MappedFile;
import dev.canter.transport.SharedFiles;
import dev.canter.transport.waiting.Futex;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Groups on one machine, over shared memory. They need nothing installed, and open no socket. */
public final class LocalRanks {
    private LocalRanks() {}

    /**
     * Makes this process rank 0, starts the others, and returns when all have joined. They share this process's output
     * and must {@link #follow}. Closing the group gives them five seconds to end, and then kills them.
     *
     * @param sharedFolder where the memory is reserved, about half a megabyte a rank
     */
    public static RankGroup lead(int size, ProcessBuilder command, Path sharedFolder, Deadlines deadlines) {
        requireRanks(size);
        Path path = SharedFiles.newName(sharedFolder);
        var followers = new Followers();
        MappedFile file;
        try {
            // They come first, so that there is always someone to remove the file if this process is killed.
            followers.start(size, command, path);
            file = reserve(path, sharedFolder, size);
        } catch (IOException e) {
            followers.killAll();
            throw new LaunchException("Cannot start the other ranks: " + e.getMessage(), e);
        } catch (LaunchException e) {
            followers.killAll();
            throw e;
        }
        SharedMemoryLayout layout = SharedMemoryLayout.of(file, size);
        HeartbeatThread watch = watch(0, layout, deadlines);
        try {
            followers.invite(watch, Futex.isAvailable());
            return group(0, layout, watch, Futex.isAvailable(), () -> {
                        followers.dismiss(watch.failure());
                        unmap(file);
                    })
                    .join();
        } finally {
            SharedFiles.remove(path);
        }
    }

    /** Whether {@link #lead} started this process. */
    public static boolean wasStarted() {
        return System.getenv(Followers.MEMORY) != null;
    }

    /**
     * Joins the group of the process that started this one. If that dies, the group fails at once, and five seconds
     * later this process halts, whatever it is doing. Standard input is taken over for this.
     */
    public static RankGroup follow(Deadlines deadlines) {
        if (!wasStarted()) throw new LaunchException("This process was not started as a rank by another.");
        int rank = Integer.parseInt(System.getenv(Followers.RANK));
        int size = Integer.parseInt(System.getenv(Followers.SIZE));
        Path path = Path.of(System.getenv(Followers.MEMORY));
        InputStream lifeline = System.in;
        System.setIn(InputStream.nullInputStream());
        boolean interrupted = Thread.interrupted(); // which would close the file's channel
        try {
            int invitation = lifeline.read();
            if (invitation < 0 || Files.notExists(path)) throw RankFailures.leaderEnded();
            SharedMemoryLayout layout = SharedMemoryLayout.of(MappedFile.open(path), size);
            HeartbeatThread watch = watch(rank, layout, deadlines);
            Thread.ofPlatform().name("canter-lifeline").daemon().start(() -> haltAtEnd(lifeline, path, watch));
            return group(rank, layout, watch, invitation == Followers.WITH_FUTEX, () -> {})
                    .join();
        } catch (IOException e) {
            throw new LaunchException("Rank " + rank + " cannot open the memory that the ranks share: " + e, e);
        } catch (RankFailure e) {
            if (e.rank() == 0) SharedFiles.remove(path);
            throw e;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private static void haltAtEnd(InputStream lifeline, Path path, HeartbeatThread watch) {
        try {
            lifeline.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("The pipe from rank 0 broke: " + e.getMessage());
        }
        SharedFiles.remove(path);
        watch.reportEnd(RankFailures.leaderEnded());
        TimedWait.await(new CompletableFuture<>(), Followers.GRACE);
        Runtime.getRuntime().halt(1);
    }

    /** All ends of a group whose ranks are threads of this process, in rank order. Each end is to be closed. */
    public static List<RankGroup> inThisProcess(int size, Path sharedFolder, Deadlines deadlines) {
        requireRanks(size);
        Path path = SharedFiles.newName(sharedFolder);
        MappedFile file = reserve(path, sharedFolder, size);
        SharedFiles.remove(path);
        SharedMemoryLayout layout = SharedMemoryLayout.of(file, size);
        var open = new AtomicInteger(size);
        Runnable release = () -> {
            if (open.decrementAndGet() == 0) unmap(file);
        };
        List<CompletableFuture<RankGroup>> joins = IntStream.range(0, size)
                .mapToObj(rank -> group(rank, layout, watch(rank, layout, deadlines), Futex.isAvailable(), release))
                .map(group -> CompletableFuture.<RankGroup>supplyAsync(
                        group::join, Thread.ofPlatform().daemon()::start))
                .toList();
        return joins.stream().map(CompletableFuture::join).toList();
    }

    private static void requireRanks(int size) {
        if (size < 1) throw new LaunchException("A group needs at least one rank, not " + size + ".");
    }

    private static HeartbeatThread watch(int rank, SharedMemoryLayout layout, Deadlines deadlines) {
        return HeartbeatThread.start(rank, layout.size(), new MemoryHeartbeatStore(rank, layout), deadlines);
    }

    private static MonitoredGroup group(
            int rank, SharedMemoryLayout layout, HeartbeatThread watch, boolean futex, Runnable release) {
        return new MonitoredGroup(rank, layout.size(), new MemoryEngine(rank, layout, watch, futex), watch, release);
    }

    private static MappedFile reserve(Path path, Path folder, int size) {
        boolean interrupted = Thread.interrupted(); // which would close the file's channel
        try {
            SharedFiles.sweep(folder);
            return MappedFile.createPrivate(path, SharedMemoryLayout.bytesFor(size));
        } catch (IOException e) {
            throw new LaunchException(
                    size + " ranks need " + Math.ceilDiv(SharedMemoryLayout.bytesFor(size), 1 << 20)
                            + " MB of shared memory in "
                            + folder + ", which has " + (folder.toFile().getUsableSpace() >> 20) + " MB free ("
                            + e.getMessage()
                            + "); make room there, or choose another place with env.shared_memory_folder",
                    e);
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    private static void unmap(MappedFile file) {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
