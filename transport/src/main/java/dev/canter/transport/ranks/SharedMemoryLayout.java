package dev.canter.transport.ranks;

import dev.canter.transport.MappedFile;
import dev.canter.transport.waiting.Bell;
import java.lang.foreign.MemorySegment;

/**
 * The memory that the ranks of one machine share: a part for all, and then each rank's own. Most methods give offsets.
 */
record SharedMemoryLayout(MemorySegment memory, int size) {
    /** Small enough to stay in a core's cache between being written and being read. */
    static final int CHUNK_BYTES = 256 * 1024;

    /** Words that different ranks write often lie this far apart, since caches fetch lines in pairs. */
    static final int LINE = 128;

    private static final long VERDICT_BYTES = LINE + RankFailures.MOST_BYTES;
    private static final long TRAY_BYTES = LINE + CHUNK_BYTES;
    private static final long RANK_BYTES = 2 * LINE + VERDICT_BYTES + 2 * TRAY_BYTES;
    private static final long COMMON_BYTES = 2 * LINE + Bell.BYTES;

    static long bytesFor(int size) {
        return COMMON_BYTES + size * RANK_BYTES;
    }

    static SharedMemoryLayout of(MappedFile file, int size) {
        return new SharedMemoryLayout(file.slice(0, bytesFor(size)), size);
    }

    /** Says whose verdict stands. */
    long judge() {
        return 0;
    }

    long arrivals() {
        return LINE;
    }

    MemorySegment bell() {
        return memory.asSlice(2 * LINE, Bell.BYTES);
    }

    long pulse(int rank) {
        return COMMON_BYTES + rank * RANK_BYTES;
    }

    long finishedRace(int rank) {
        return pulse(rank) + LINE;
    }

    /** A line for the length, and the text. */
    long verdict(int rank) {
        return pulse(rank) + 2 * LINE;
    }

    /** A line that describes the call, and a chunk of data. A rank has two trays, 0 and 1. */
    long tray(int rank, int which) {
        return verdict(rank) + VERDICT_BYTES + which * TRAY_BYTES;
    }
}
