package dev.canter.transport;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.canter.common.internal.Interrupts;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BiFunction;

/**
 * A file that is mapped into memory. Its creator holds a file lock on it, which the operating system releases however
 * the process ends, so other processes can tell whether the creator is alive. After {@link #close}, every access to the
 * memory throws {@link IllegalStateException}.
 */
public final class MappedFile implements AutoCloseable {
    private static final int FILL_BYTES = 64 * 1024;

    // The open files that this process has created. Closing any descriptor of a file releases all of the process's
    // locks on it, so inspect() must use the existing mapping of such a file and not open it again.
    private static final Map<Object, MappedFile> CREATED_HERE = new HashMap<>();

    private final Object identity;
    private final FileChannel channel;
    private final Arena arena = Arena.ofShared();
    private final MemorySegment memory;
    private final StampedLock pins = new StampedLock();

    private MappedFile(Path path, FileChannel channel, long size) throws IOException {
        this.identity = identity(path);
        this.channel = channel;
        this.memory = channel.map(MapMode.READ_WRITE, 0, size, arena);
    }

    /** Maps a new file of {@code size} zero bytes, in place of any file at {@code path}. */
    public static MappedFile create(Path path, long size) throws IOException {
        Files.deleteIfExists(path); // truncating the file would crash processes that still have it mapped
        return createNew(path, size);
    }

    /** Maps a new file that only its owner can open. */
    public static MappedFile createPrivate(Path path, long size) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) return createNew(path, size);
        return createNew(
                path, size, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Maps a file that another process has created. It stays mapped until this process ends. */
    public static MappedFile open(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            return Interrupts.deferDuring(() -> new MappedFile(path, channel, channel.size()));
        }
    }

    private static synchronized MappedFile createNew(Path path, long size, FileAttribute<?>... attributes)
            throws IOException {
        FileChannel channel = FileChannel.open(path, Set.of(CREATE_NEW, READ, WRITE), attributes);
        try {
            MappedFile file = Interrupts.deferDuring(() -> {
                channel.lock();
                reserve(channel, size);
                return new MappedFile(path, channel, size);
            });
            CREATED_HERE.put(file.identity, file);
            return file;
        } catch (IOException e) {
            channel.close();
            Files.deleteIfExists(path);
            throw new IOException("Cannot reserve " + size + " bytes in " + path + ": " + e.getMessage(), e);
        }
    }

    /** Writes every block now. On a full disk, a store to a sparse mapping would crash the JVM with a bus error. */
    private static void reserve(FileChannel channel, long size) throws IOException {
        ByteBuffer zeros = ByteBuffer.allocate(FILL_BYTES);
        long filled = 0;
        while (filled < size) {
            filled += channel.write(zeros.clear().limit((int) Math.min(FILL_BYTES, size - filled)));
        }
    }

    /** Calls {@code reader} with the file's memory, which it must not change, and with whether the creator is alive. */
    static synchronized <T> T inspect(Path path, BiFunction<MemorySegment, Boolean, T> reader) throws IOException {
        MappedFile own = CREATED_HERE.get(identity(path));
        if (own != null) return reader.apply(own.memory, true);
        try (FileChannel channel = FileChannel.open(path, READ);
                Arena arena = Arena.ofConfined();
                FileLock probe = channel.tryLock(0, Long.MAX_VALUE, true)) {
            return reader.apply(channel.map(MapMode.READ_ONLY, 0, channel.size(), arena), probe == null);
        }
    }

    private static Object identity(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    long size() {
        return memory.byteSize();
    }

    public MemorySegment slice(long offset, long size) {
        return memory.asSlice(offset, size, Long.BYTES);
    }

    /**
     * Keeps the memory mapped until {@link #unpin} is called with the result. Agrona accesses the memory by its
     * address, without the JVM's checks, so unmapping it meanwhile would crash the JVM.
     */
    long pin() {
        long pin = pins.readLock();
        if (memory.scope().isAlive()) return pin;
        pins.unlockRead(pin);
        throw new IllegalStateException("The mapped file is closed");
    }

    void unpin(long pin) {
        pins.unlockRead(pin);
    }

    /** Unmaps the file and leaves it on disk. Closing twice is harmless. */
    @Override
    public void close() throws IOException {
        synchronized (MappedFile.class) {
            if (!CREATED_HERE.remove(identity, this)) return;
            long exclusive = pins.writeLock();
            try (channel) {
                arena.close();
            } finally {
                pins.unlockWrite(exclusive);
            }
        }
    }
}
