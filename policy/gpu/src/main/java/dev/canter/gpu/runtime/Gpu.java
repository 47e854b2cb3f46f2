package dev.canter.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * An open device with Canter's kernels compiled for it. Any thread may call it. A call that the driver fails throws
 * {@link GpuException}.
 */
public interface Gpu extends AutoCloseable {
    /** The threads of one group (a block, in CUDA's words), in every kernel. */
    int GROUP_SIZE = 256;

    /** The memory that can still be allocated; all of it, where the driver cannot tell. */
    long freeBytes();

    long maxBufferBytes();

    /** The most memory that the vendor's libraries take for a queue that calls them. */
    default long libraryBytes() {
        return 0;
    }

    /** Allocates device memory with undefined content, and returns its pointer or handle. */
    long allocate(long bytes);

    void free(long handle);

    /** Allocates page-locked host memory with undefined content. It is freed when {@code arena} closes. */
    MemorySegment allocatePinned(long bytes, Arena arena);

    CommandQueue newQueue();

    /** Whether its queues run {@link Command.LibraryProduct}. */
    default boolean hasLibraryProduct() {
        return false;
    }

    /** Whether its queues run every pass of a {@link Command.LibraryConvolution} of this shape. */
    default boolean hasLibraryConvolution(ConvolutionShape shape) {
        return false;
    }

    /** Call it after all queues and memory are released. It never throws, not even after the device has failed. */
    @Override
    void close();
}
