package dev.canter.transport.ranks;

import dev.canter.transport.MappedFile;
import dev.canter.transport.waiting.EventCount;
import java.lang.foreign.MemorySegment;

/**
 * The layout of the memory that the ranks of one machine share. A common part comes first, followed by a part for each
 * rank. Methods that return a {@code long} give an offset into {@code memory}.
 *
 * @param size the number of ranks
 */
record SharedMemoryLayout(MemorySegment memory, int size) {
    /** The data of one exchange buffer. It is small enough to stay in a core's cache between the write and the read. */
    static final int CHUNK_BYTES = 256 * 1024;

    /** Words that different ranks write often lie this far apart, since caches fetch lines of 64 bytes in pairs. */
    static final int PADDING = 128;

    private static final long FAILURE_BYTES = PADDING + RankFailures.MAX_BYTES;
    private static final long BUFFER_BYTES = PADDING + CHUNK_BYTES;
    private static final long RANK_BYTES = 2 * PADDING + FAILURE_BYTES + 2 * BUFFER_BYTES;
    private static final long COMMON_BYTES = 2 * PADDING + EventCount.BYTES;

    static long bytesFor(int size) {
        return COMMON_BYTES + size * RANK_BYTES;
    }

    static SharedMemoryLayout of(MappedFile file, int size) {
        return new SharedMemoryLayout(file.slice(0, bytesFor(size)), size);
    }

    /** A word that holds the offset of the first {@link #failure} that any rank has recorded, or 0. */
    long firstFailurePointer() {
        return 0;
    }

    /** A word that counts the arrivals of all ranks at all barriers so far. */
    long arrivals() {
        return PADDING;
    }

    /** The memory of the {@link EventCount} that the last rank to arrive at a barrier increments. */
    MemorySegment completedRounds() {
        return memory.asSlice(2 * PADDING, EventCount.BYTES);
    }

    long heartbeat(int rank) {
        return COMMON_BYTES + rank * RANK_BYTES;
    }

    long lastFinishedRace(int rank) {
        return heartbeat(rank) + PADDING;
    }

    /** The failure that a rank has recorded: its length, and after {@link #PADDING} bytes its text. */
    long failure(int rank) {
        return heartbeat(rank) + 2 * PADDING;
    }

    /** A rank's exchange buffer number 0 or 1: a header of {@link #PADDING} bytes, and a chunk of data. */
    long buffer(int rank, int which) {
        return failure(rank) + FAILURE_BYTES + which * BUFFER_BYTES;
    }
}
