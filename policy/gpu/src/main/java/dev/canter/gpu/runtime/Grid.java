package dev.canter.gpu.runtime;

/** The number of thread groups of a launch along each axis. CUDA allows at most 65,535 along y and z. */
public record Grid(int x, int y, int z) {
    /** Enough groups for one thread for each of {@code threads} items. */
    public static Grid of(long threads) {
        return new Grid(Math.toIntExact(Math.ceilDiv(threads, Gpu.GROUP_SIZE)), 1, 1);
    }
}
