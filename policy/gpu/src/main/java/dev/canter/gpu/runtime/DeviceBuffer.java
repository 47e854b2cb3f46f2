package dev.canter.gpu.runtime;

/**
 * An array of 32-bit words on a device. A {@link Workspace} declares all its buffers before it allocates any, so that
 * their total size can be checked first.
 */
public final class DeviceBuffer {
    private long words;
    private long handle;

    DeviceBuffer(long words) {
        // Neither API allocates an empty buffer.
        this.words = Math.max(1, words);
    }

    public long bytes() {
        return words * Integer.BYTES;
    }

    /** What {@link Gpu#allocate} returned. */
    public long handle() {
        if (handle == 0) throw new IllegalStateException("this device buffer is not allocated");
        return handle;
    }

    /** Before it is allocated, adds this many words at its end, and returns the index of the first. */
    public int append(long count) {
        // 16 words are a cache line.
        long first = Math.ceilDiv(words, 16) * 16;
        words = first + count;
        return (int) first;
    }

    void growTo(long count) {
        words = Math.max(words, count);
    }

    void allocate(Gpu gpu) {
        handle = gpu.allocate(bytes());
    }

    void free(Gpu gpu) {
        if (handle != 0) gpu.free(handle);
        handle = 0;
    }
}
