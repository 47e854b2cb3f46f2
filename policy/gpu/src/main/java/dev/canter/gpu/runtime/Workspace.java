package dev.canter.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Device buffers, pinned host memory and one queue that belong together and are released together. Its buffers are
 * first declared and then all allocated, so a workspace that is never allocated measures a network's memory exactly.
 * One thread uses it at a time.
 */
public final class Workspace implements AutoCloseable {
    /** The pinned memory through which {@link #write} and {@link #read} copy. */
    private static final long STAGING_BYTES = 8 << 20;

    private final Gpu gpu;
    private final Traffic traffic;

    /** The first failure of any queue on this device, after which its memory may hold anything. */
    private final AtomicReference<@Nullable GpuException> failure;

    private final List<DeviceBuffer> buffers = new ArrayList<>();
    private final Map<DeviceBuffer, int[]> constants = new LinkedHashMap<>();
    private final DeviceBuffer scratch;
    private final Arena pinned = Arena.ofShared();
    private final Runnable awaitQueue = () -> queue().finish();
    private @Nullable CommandQueue queue;
    private @Nullable MemorySegment staging;

    /** A workspace that shares nothing with others. */
    public Workspace(Gpu gpu) {
        this(gpu, new Traffic(), new AtomicReference<>());
    }

    Workspace(Gpu gpu, Traffic traffic, AtomicReference<@Nullable GpuException> failure) {
        this.failure = failure;
        this.gpu = gpu;
        this.traffic = traffic;
        scratch = new DeviceBuffer(0);
        buffers.add(scratch);
    }

    public Gpu gpu() {
        return gpu;
    }

    /** Declares a buffer of this many floats or ints, which start as zeros. */
    public DeviceBuffer buffer(long words) {
        var buffer = new DeviceBuffer(words);
        buffers.add(buffer);
        return buffer;
    }

    /** Declares a table that never changes. */
    public DeviceBuffer constant(int[] values) {
        DeviceBuffer buffer = buffer(values.length);
        constants.put(buffer, values);
        return buffer;
    }

    /** The one buffer that all layers share for values that they use at once. It will have at least this many words. */
    public DeviceBuffer scratch(long words) {
        scratch.growTo(words);
        return scratch;
    }

    public List<DeviceBuffer> buffers() {
        return List.copyOf(buffers);
    }

    /** Allocates and initialises all declared buffers. */
    public void allocate() {
        queue = gpu.newQueue();
        for (DeviceBuffer buffer : buffers) {
            buffer.allocate(gpu);
            queue.enqueue(new Command.Clear(buffer));
        }
        constants.forEach((buffer, values) -> write(MemorySegment.ofArray(values), buffer, 0));
        finish();
    }

    /** Allocates page-locked host memory for this many words, which start as zeros. */
    public MemorySegment pinned(long words) {
        return gpu.allocatePinned(Math.max(1, words) * Integer.BYTES, pinned).fill((byte) 0);
    }

    /** Returns an action that queues these commands. On CUDA they become one graph. */
    public Runnable prepare(Commands commands) {
        Runnable submit = queue().prepare(commands.list());
        Runnable count = traffic.counterOf(commands.list());
        return () -> {
            guard(submit);
            count.run();
        };
    }

    public void enqueue(Command.Transfer transfer) {
        guard(() -> queue().enqueue(transfer));
        traffic.counterOf(List.of(transfer)).run();
    }

    /** Waits for all that was queued. */
    public void finish() {
        long start = System.nanoTime();
        guard(awaitQueue);
        traffic.addWait(System.nanoTime() - start);
    }

    /** A device that was reset may answer later calls with zeros and no error, which must never be saved as weights. */
    private void guard(Runnable call) {
        GpuException earlier = failure.get();
        if (earlier != null) throw new GpuException(earlier);
        try {
            call.run();
        } catch (GpuException e) {
            failure.compareAndSet(null, e);
            throw e;
        }
    }

    /** Copies any host memory to a buffer, from the word {@code offset} on, and waits for that. */
    public void write(MemorySegment from, DeviceBuffer to, long offset) {
        for (long done = 0; done < from.byteSize(); done += STAGING_BYTES) {
            MemorySegment part = staging(from.byteSize() - done);
            MemorySegment.copy(from, done, part, 0, part.byteSize());
            enqueue(new Command.Upload(part, to, offset * Integer.BYTES + done));
            finish();
        }
    }

    /** The reverse of {@link #write}. */
    public void read(DeviceBuffer from, long offset, MemorySegment to) {
        for (long done = 0; done < to.byteSize(); done += STAGING_BYTES) {
            MemorySegment part = staging(to.byteSize() - done);
            enqueue(new Command.Download(from, offset * Integer.BYTES + done, part));
            finish();
            MemorySegment.copy(part, 0, to, done, part.byteSize());
        }
    }

    /** Pinned memory for the next part of a copy. It doubles as needed, as most workspaces only copy small tables. */
    private MemorySegment staging(long remainingBytes) {
        long bytes = Math.min(remainingBytes, STAGING_BYTES);
        if (staging == null || staging.byteSize() < bytes) {
            staging = gpu.allocatePinned(Long.highestOneBit(2 * bytes - 1), pinned);
        }
        return staging.asSlice(0, bytes);
    }

    private CommandQueue queue() {
        if (queue == null) throw new IllegalStateException("this workspace is not allocated, or already closed");
        return queue;
    }

    @Override
    public void close() {
        if (queue != null) queue.close();
        queue = null;
        pinned.close();
        buffers.forEach(buffer -> buffer.free(gpu));
    }
}
